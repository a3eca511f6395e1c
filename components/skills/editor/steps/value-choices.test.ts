import { expect, test } from "vitest";
import { documentSchema } from "@/lib/skills/document";
import { insertValue, writePath } from "./insert-value";
import { valueChoices } from "./value-choices";

test("samples come from calls, then tests, then the schema", () => {
  const draft = documentSchema.parse({
    name: "a",
    description: "A.",
    input_schema: {
      type: "object",
      properties: {
        city: { type: "string" },
        days: { type: "integer" },
        unit: { enum: ["C"] },
        next: { $ref: "#" },
      },
    },
    steps: [{ id: "find", action: "sql" }],
    tests: [{ name: "t", input: { city: "Oslo", days: 2 }, responses: { find: { rows: [{ id: 7 }] } } }],
  });
  const groups = valueChoices(draft, draft.steps, { input: { city: "上海", gone: 1 }, steps: {} });
  const found = Object.fromEntries(
    groups
      .flatMap(({ choices }) => choices)
      .map(({ path, sample, about }) => [writePath(path), [sample, about]]),
  );
  expect(found).toMatchObject({
    "input.city": ['"上海"', "recent call"],
    "input.days": ["2", "test"],
    "input.unit": ['"C"', "schema"],
    "input.next.city": [undefined, "text"],
    "steps.find.rows[0].id": ["7", "test"],
    "steps.find.row_count": [undefined, "number"],
    "user.id": [undefined, "text"],
  });
  expect(found).not.toHaveProperty(["input.gone"]);
});

test.each([
  ["/a/|/b", ["input", "id"], false, "/a/{{ input.id }}|/b"],
  ["|", ["input", "first name"], false, '{{ input["first name"] }}|'],
  ["|", ["steps", "a-b", "headers", "content-type"], false, "{{ steps.a-b.headers.content-type }}|"],
  ["{{ 1 + | }}", ["steps", "a-b"], false, '{{ 1 + steps["a-b"]| }}'],
  ["{{ |", ["input", "城市"], false, "{{ input.城市 }}|"],
  ["| > 0", ["steps", "1", "row_count"], true, "steps[1].row_count| > 0"],
])("inserts at the cursor of %s", (marked, path, isCondition, expected) => {
  const start = marked.indexOf("|");
  const { text, cursor } = insertValue(
    { text: marked.replace("|", ""), start, end: start },
    path,
    isCondition,
  );
  expect(`${text.slice(0, cursor)}|${text.slice(cursor)}`).toBe(expected);
});
