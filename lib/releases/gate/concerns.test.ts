import { expect, test } from "vitest";
import { bindSkill } from "@/lib/routing/bind-skill";
import { Catalogue } from "@/lib/routing/catalogue";
import { definitionSchema } from "@/lib/skills/document";
import { concernsAbout } from "./concerns";
import { noLongerSensitive } from "./no-longer-sensitive";

const catalogue = {
  bindingOf: (definition) => bindSkill(definition, () => undefined),
  writes: Catalogue.prototype.writes,
};
const skill = (fields) => definitionSchema.parse({ name: "a", description: "A skill.", ...fields });
const request = (method, more) => ({
  steps: [{ id: "a", action: "http", connection: "shop", params: { method }, ...more }],
});
const CHECK = { id: "check", action: "assert", params: { that: "input.n > 0" } };
const [PAY] = request("POST").steps;
const SECRET = { type: "string", "x-sensitive": true };
const PLAIN = { type: "string" };
const object = (properties, more) => ({ type: "object", properties, ...more });

test.each([
  [
    "an output's mark",
    { output_schema: { a: SECRET } },
    { output_schema: { a: PLAIN } },
    ["sensitive output"],
  ],
  ["the whole output schema", { output_schema: { a: SECRET } }, {}, ["sensitive output"]],
  ["a new mark", { input_schema: { a: PLAIN } }, { input_schema: { a: SECRET } }, []],
  ["a dropped prerequisite", { depends_on: ["verify"] }, {}, ["dropped depends_on"]],
  ["a tighter approval", {}, { approval: "human" }, ["approval"]],
  ["a retry of a write", request("POST"), request("POST", { retry: 2 }), ["retry"]],
  ["a write moved above its check", { steps: [CHECK, PAY] }, { steps: [PAY, CHECK] }, ["step order"]],
  [
    "a write beside its check",
    { steps: [CHECK, PAY] },
    { steps: [CHECK, { ...PAY, beside: ["check"] }] },
    ["step order"],
  ],
  [
    "a needless depends_on that goes",
    { steps: [CHECK, { ...PAY, depends_on: ["check"] }] },
    { steps: [CHECK, PAY] },
    [],
  ],
  ["a retry of a read", request("GET"), request("GET", { retry: 2 }), []],
])("what a person must accept about %s", (_case, before, after, keys) => {
  const concerns = concernsAbout(catalogue, skill(before), skill(after));
  expect(concerns.map(({ key }) => key)).toEqual(keys.map((key) => `change: ${key}`));
});

const tree = (leaf) => object({ pin: leaf, next: { $ref: "#" } });
const referring = (leaf) => object({ a: { $ref: "#/$defs/a" } }, { $defs: { a: leaf } });

test.each([
  [
    "in a list",
    object({ a: { type: "array", items: SECRET } }),
    object({ a: { type: "array", items: PLAIN } }),
    ["x.a[]"],
  ],
  ["behind a reference", referring(SECRET), referring(PLAIN), ["x.a"]],
  ["moved behind a reference", object({ a: SECRET }), referring(SECRET), []],
  [
    "moved to its parent",
    object({ a: object({ b: SECRET }) }),
    object({ a: { type: "object", "x-sensitive": true } }),
    [],
  ],
  ["moved to its sibling", object({ a: SECRET, b: PLAIN }), object({ a: PLAIN, b: SECRET }), ["x.a"]],
  ["in a union", object({ a: { anyOf: [SECRET, { type: "null" }] } }), object({ a: PLAIN }), ["x.a"]],
  [
    "on free fields",
    object({}, { additionalProperties: SECRET }),
    object({ a: PLAIN }, { additionalProperties: SECRET }),
    ["x.a"],
  ],
  ["kept in a schema that holds itself", tree(SECRET), tree(SECRET), []],
])("a mark %s", (_case, before, after, lost) => {
  expect(noLongerSensitive("x", before, after)).toEqual(lost);
});
