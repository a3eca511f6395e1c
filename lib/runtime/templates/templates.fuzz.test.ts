import fc from "fast-check";
import { expect, test } from "vitest";
import { checkSteps } from "@/lib/authoring/checks/check-steps";
import { Failure } from "@/lib/platform/failure";
import { derivedEffect } from "@/lib/skills/effect";
import { readDocument } from "@/lib/skills/read-document";
import { findTemplates } from "@/lib/skills/templates/find-templates";
import { asCondition, parseTemplate } from "@/lib/skills/templates/parse-template";
import { damaged, oddJson, soup } from "@/test/arbitraries";
import { renderParams } from "./render-params";

const SEEDED = { seed: 9, numRuns: 1_000 };
const text = soup([
  "{{ input.a }}",
  "{{ input.a + 1 }}",
  "{{",
  "}}",
  "input",
  "steps.a",
  "=>",
  "--",
  "/*",
  "*/",
  ..."{}()[]'\"`./?-$ \n1",
]);
const errorIn = (template) => findTemplates(template, "")[0]?.error?.message;

const STEPS = [
  ["http", (path) => ({ path })],
  ["http", (url) => ({ url })],
  ["http", (body) => ({ body, headers: { "content-type": "application/json" } })],
  ["http", (body) => ({ body, headers: { "content-type": { toString: 1 } } })],
  ["sql", (query) => ({ query })],
  ["email", (html) => ({ html })],
];

test("any text is a template or has a reason why not, as a condition too", () => {
  fc.assert(
    fc.property(text, (written) => {
      for (const template of [written, asCondition(written)]) {
        const error = errorIn(template);
        if (error) expect(error).toMatch(/^(Cannot read|Close) the expression/);
        else for (const part of parseTemplate(template)) expect(template).toContain(part.source ?? part);
      }
    }),
    SEEDED,
  );
});

test("any template renders with any value, or fails as a step does", () => {
  const templates = text.filter((written) => !errorIn(written));
  fc.assert(
    fc.property(
      templates,
      fc.constantFrom(...STEPS),
      oddJson(["..", "'", '"']),
      (template, [action, paramsOf], value) => {
        try {
          return typeof renderParams(action, paramsOf(template), () => value) === "object";
        } catch (error) {
          return error instanceof Failure;
        }
      },
    ),
    SEEDED,
  );
});

test("any steps that a document may hold can be checked", () => {
  const steps = [
    { id: "a", action: "http", params: { method: "GET", path: "/{{ input.a }}" }, when: "input.a > 1" },
    { id: "b", action: "sql", params: { query: "SELECT {{ steps.a }}" } },
    {
      id: "c",
      action: "skill",
      params: { name: "b" },
      fallback: { action: "assert", params: { that: "1" } },
    },
  ];
  fc.assert(
    fc.property(damaged(steps), (written) => {
      const read = readDocument({ name: "a", description: "A.", steps: written });
      return !read.ok || (Array.isArray(checkSteps(read.value)) && Boolean(derivedEffect(read.value)));
    }),
    SEEDED,
  );
});

test.each([
  ["calls", `a${"()".repeat(9_000)}`],
  ["brackets", "(".repeat(9_000)],
  ["fields", `a${".a".repeat(4_000_000)}`],
])("an endless chain of %s is a fault of the template", (_name, source) => {
  expect(errorIn(`{{ ${source} }}`)).toMatch(/^(Cannot read|Close) the expression/);
});

test("an expression stops at 20,000 characters", () => {
  const quoted = (length) => `{{'${"a".repeat(length - 2)}'}}`;
  expect([errorIn(quoted(20_000)), errorIn(quoted(20_001))]).toEqual([
    undefined,
    expect.stringContaining("at most 20000"),
  ]);
});

test.each(STEPS.slice(0, 5))(
  "%s %# does not read its text again for each of many expressions",
  (action, paramsOf) => {
    const template = `?${'"/* '.repeat(500_000)}${"{{ input.a }}".repeat(30_000)}`;
    expect(JSON.stringify(renderParams(action, paramsOf(template), () => ""))).not.toContain("{{");
  },
);

test("quotes in SQL's comments and names open no text", () => {
  const query = `SELECT "it's" /* it's */ {{ input.a }} -- it's\n, 'a''--{{ input.a }}', {{ input.a }}`;
  expect(renderParams("sql", { query }, () => 1).query).toBe(
    `SELECT "it's" /* it's */ $1 -- it's\n, 'a''--' || $2::text || '', $3`,
  );
});
