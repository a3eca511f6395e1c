import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeEdits } from "./merge-edits";

const RUNS = { seed: 7, numRuns: 300 };
const word = fc.constantFrom("a", "b", "c", "d");
const plain = (value) => JSON.parse(JSON.stringify(value));
const document = fc
  .record(
    {
      description: word,
      tags: fc.uniqueArray(word),
      files: fc.dictionary(word, word),
      steps: fc.uniqueArray(fc.record({ id: word, action: word, when: word }), { selector: ({ id }) => id }),
    },
    { requiredKeys: ["tags", "files", "steps"] },
  )
  .map(plain);
const edits = fc.record({ base: document, mine: document, theirs: document });

function facts({ description, tags, files, steps }) {
  return [
    `description ${description}`,
    ...tags.map((tag) => `tag ${tag}`),
    ...Object.entries(files).map((file) => `file ${file}`),
    ...steps.flatMap(({ id, action, when }) => [`step ${id} does ${action}`, `step ${id} when ${when}`]),
  ];
}

function findConflicts(three) {
  const conflicts = [];
  mergeEdits(three, (conflict) => {
    conflicts.push(conflict);
    return "mine";
  });
  return conflicts;
}

function unasked() {
  throw new Error("There should be no conflict");
}

test("an edit that meets no other is kept exactly", () => {
  fc.assert(
    fc.property(document, document, (base, edit) => {
      expect(mergeEdits({ base, mine: edit, theirs: base }, unasked)).toEqual(edit);
      expect(mergeEdits({ base, mine: base, theirs: edit }, unasked)).toEqual(edit);
      expect(mergeEdits({ base, mine: edit, theirs: edit }, unasked)).toEqual(edit);
    }),
    RUNS,
  );
});

test("the chosen side loses nothing, and with no conflict neither does", () => {
  fc.assert(
    fc.property(edits, fc.constantFrom("mine", "theirs"), (three, chosen) => {
      const merged = facts(mergeEdits(three, () => chosen));
      const base = facts(three.base);
      for (const side of findConflicts(three).length > 0 ? [chosen] : ["mine", "theirs"]) {
        const added = facts(three[side]).filter((fact) => !base.includes(fact));
        const removed = base.filter((fact) => !facts(three[side]).includes(fact));
        expect(merged).toEqual(expect.arrayContaining(added));
        expect(merged.filter((fact) => removed.includes(fact))).toEqual([]);
      }
    }),
    RUNS,
  );
});

test("nothing is invented or doubled, and who saved first does not matter", () => {
  fc.assert(
    fc.property(edits, ({ base, mine, theirs }) => {
      const merged = facts(mergeEdits({ base, mine, theirs }, () => "mine"));
      const mirrored = facts(mergeEdits({ base, mine: theirs, theirs: mine }, () => "theirs"));
      expect([...facts(mine), ...facts(theirs)]).toEqual(expect.arrayContaining(merged));
      expect([...new Set(merged)].sort()).toEqual(mirrored.sort());
    }),
    RUNS,
  );
});

test("steps keep one side's order and the other's insertion", () => {
  const steps = (ids) => ({ steps: [...ids].map((id) => ({ id })) });
  const three = { base: steps("abc"), mine: steps("cab"), theirs: steps("axbc") };
  expect(mergeEdits(three, unasked)).toEqual(steps("caxb"));
});

test("two orders of the steps, or two new steps of one id, are a conflict", () => {
  const steps = (ids) => ({ steps: [...ids].map((id) => ({ id })) });
  const paths = (three) => findConflicts(three).map(({ path }) => path.join("."));
  expect(paths({ base: steps("abc"), mine: steps("bac"), theirs: steps("acb") })).toEqual(["steps"]);
  expect(paths({ base: steps("abc"), mine: steps("bac"), theirs: steps("bacd") })).toEqual([]);
  const added = (params) => ({ steps: [{ id: 1, params }] });
  expect(paths({ base: steps(""), mine: added({ a: 1 }), theirs: added({ b: 2 }) })).toEqual(["steps.1"]);
});

test("a list whose positions matter is one conflict", () => {
  const query = (values) => ({ steps: [{ id: "find", params: { values } }] });
  expect(findConflicts({ base: query(["a"]), mine: query(["a", "b"]), theirs: query(["c", "a"]) })).toEqual([
    { path: ["steps", "find", "params", "values"], mine: ["a", "b"], theirs: ["c", "a"] },
  ]);
});

test("a revoked agent stays revoked when the other side grants another", () => {
  const agents = (...allowed_agents) => ({ allowed_agents });
  const three = { base: agents("old"), mine: agents("old", "new"), theirs: agents() };
  expect(mergeEdits(three, unasked)).toEqual(agents("new"));
});
