import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readJson, writeJson } from "@/lib/platform/exact-json";
import { LongNumber } from "@/lib/platform/long-number";
import { publicData } from "@/test/public-data";
import { parseJsonKeepingNumbers } from "./parse-json";
import { readArguments } from "./read-arguments";

const [string, integer, number, boolean, nothing] = ["string", "integer", "number", "boolean", "null"].map(
  (type) => ({ type }),
);
const list = (items) => ({ type: "array", items });
const object = (properties, required = Object.keys(properties)) => ({ type: "object", properties, required });
const either = (...anyOf) => ({ anyOf });
const pet = {
  oneOf: [
    object({ kind: { const: "cat" }, lives: integer }),
    object({ kind: { const: "dog" }, good: boolean }),
  ],
};

// Each case is tried in each of these places.
const PLACES = [
  [(schema) => object({ v: schema }), (text) => `{"v":${text}}`, "v"],
  [
    (schema) => ({ ...object({ v: { allOf: [{ $ref: "#/$defs/v" }] } }), $defs: { v: schema } }),
    (text) => `{"v":${text}}`,
    "v",
  ],
  [
    (schema) => object({ a: either(list(object({ v: schema })), nothing) }),
    (text) => `{"a":[{"v":${text}}]}`,
    "a.0.v",
  ],
  [
    (schema) => object({ a: { type: "array", prefixItems: [true, schema] } }),
    (text) => `{"a":[0,${text}]}`,
    "a.1",
  ],
  [(schema) => ({ required: ["v"], additionalProperties: schema }), (text) => `{"v":${text}}`, "v"],
  [(schema) => ({ required: ["v"], patternProperties: { "^v": schema } }), (text) => `{"v":${text}}`, "v"],
  [(schema) => ({ if: { required: ["k"] }, else: object({ v: schema }) }), (text) => `{"v":${text}}`, "v"],
];

test.each([
  [integer, '"3.0"', 3],
  [integer, '" -3 "', -3],
  [integer, '"1e3"', 1000],
  [integer, "3.0", 3],
  [number, "1.10", 1.1],
  [number, '"0.50"', 0.5],
  [number, "3.14159265358979323846", new LongNumber("3.14159265358979323846")],
  [number, '"1.00000000000000000001"', new LongNumber("1.00000000000000000001")],
  [number, "6.02e23", 6.02e23],
  [string, "1.10", "1.10"],
  [string, "true", "true"],
  [string, "12345678901234567890123", "12345678901234567890123"],
  [string, "9007199254740992", "9007199254740992"],
  [string, '"null"', "null"],
  [integer, '"9007199254740993"', new LongNumber("9007199254740993")],
  [integer, "9007199254740993.0", new LongNumber("9007199254740993")],
  [
    { ...integer, exclusiveMaximum: 2 ** 63, multipleOf: 7 },
    "9223372036854775807",
    new LongNumber("9223372036854775807"),
  ],
  [
    { ...list(integer), uniqueItems: true },
    "[9007199254740992,9007199254740993]",
    readJson("[9007199254740992,9007199254740993]"),
  ],
  [either(integer, string), "9007199254740993", new LongNumber("9007199254740993")],
  [{}, "9007199254740993", new LongNumber("9007199254740993")],
  [boolean, '"True"', true],
  [{ type: ["integer", "null"] }, '"null"', null],
  [{ type: ["integer", "boolean"] }, '"1"', 1],
  [{ enum: [1, 2] }, '"2"', 2],
  [{ enum: ["1", "2"] }, "2", "2"],
  [{ enum: ["mb", "Mb"] }, '"Mb "', "Mb"],
  [{ type: "string", format: "date" }, '" 2028-02-29"', "2028-02-29"],
  [list(string), '"a"', ["a"]],
  [list(string), '"a, b"', ["a", "b"]],
  [list(string), '"北京，上海"', ["北京", "上海"]],
  [list(string), '"[1.10, 9007199254740993]"', ["1.10", "9007199254740993"]],
  [list(integer), '"1, 2"', [1, 2]],
  [list(integer), '"[\\"1\\"]"', [1]],
  [list(integer), '"[]"', []],
  [list({ enum: ["Washington, DC"] }), '"Washington, DC"', ["Washington, DC"]],
  [list(object({ n: integer })), '{"n":"1"}', [{ n: 1 }]],
  [list(object({ n: integer })), '"{\\"n\\":1,\\"m\\":2}"', [{ n: 1, m: 2 }]],
  [either(integer, list(integer)), '"3"', 3],
  [pet, '{"kind":"Cat","lives":"9"}', { kind: "cat", lives: 9 }],
  [
    object({ a: integer, b: string, c: list(string), d: integer }, []),
    '{"a":null,"b":"","c":"","d":"null"}',
    { b: "" },
  ],
  [object({ a: { ...integer, default: 2 } }, []), '{"a":null}', { a: 2 }],
  [object({ a: { ...integer, default: 2 }, b: integer }), '{"b":"1"}', { a: 2, b: 1 }],
  [object({ a: { ...string, default: null } }, []), "{}", {}],
  [{ ...object({ a: { default: 1 }, b: { default: 2 } }, []), maxProperties: 1 }, "{}", { a: 1 }],
])("%j reads %s", (schema, text, value) => {
  for (const [place, write] of PLACES) {
    const input = readJson(write(writeJson(value)));
    for (const raw of [write(text), parseJsonKeepingNumbers(write(text))]) {
      expect(readArguments(place(schema), raw)).toEqual({ ok: true, input, repairs: expect.any(Array) });
    }
  }
});

test.each([
  ...[
    '"3.5"',
    "3.5",
    '"007"',
    '"0x10"',
    '"1,000"',
    '"+44"',
    '""',
    "null",
    "true",
    "[1]",
    "3.00000000000000000001",
  ].map((text) => [integer, text]),
  ...["9007199254740993.5", "1e21", "9.007199254740993e15"].map((text) => [integer, text]),
  [{ ...integer, multipleOf: 2 }, "9007199254740993"],
  [{ ...integer, maximum: Number.MAX_SAFE_INTEGER }, "9007199254740993"],
  [{ ...integer, enum: ["9007199254740992"] }, "9007199254740993"],
  ...['"NaN"', '"Infinity"', "1e400"].map((text) => [number, text]),
  ...['"yes"', "1", '"0"'].map((text) => [boolean, text]),
  ...['"[\\"a\\", \\"b\\""', "\"['a', 'b']\"", '"a,,b"', '"\\"a, b\\", c"', '""', "null"].map((text) => [
    list(string),
    text,
  ]),
  [{ ...list(string), maxItems: 1 }, '"a, b"'],
  [list(number), '"1,000"'],
  [list(integer), '"1,250"'],
  [string, '{"a":1}'],
  [{ enum: ["mb", "Mb"] }, '"MB"'],
  [either(boolean, { enum: ["TRUE"] }), '"true"'],
  [either(object({ a: integer }), object({ a: list(integer) })), '{"a":"1"}'],
  [{ type: "string", format: "date" }, '"2027-02-29"'],
  [{ type: "string", format: "date-time" }, '"2027-04-31T10:00:00Z"'],
  [object({ a: integer }), '"{\\"a\\":1,\\"a\\":2}"'],
])("%j refuses %s", (schema, text) => {
  for (const [place, write, path] of PLACES) {
    expect(readArguments(place(schema), write(text))).toMatchObject({ ok: false, fields: [{ path }] });
  }
});

describe("the whole argument string", () => {
  const schema = object({ a: integer }, []);

  test.each([
    undefined,
    null,
    "",
    " \n",
    "null",
    '""',
    "\ufeff{}",
    "```\n{}\n```",
    "```JSON\r\n{}\r\n```",
    "```{}```",
    '"{}"',
  ])("%j is no arguments", (raw) =>
    expect(readArguments(schema, raw)).toMatchObject({ ok: true, input: {} }),
  );

  test.each([
    '{"a":1}{"a":2}',
    '{"a":1',
    "Here: {}",
    "```\n{}\n```\n```\n{}\n```",
    "[]",
    "3",
    '"text"',
    { a: Number.NaN },
  ])("%j is refused", (raw) =>
    expect(readArguments(schema, raw)).toMatchObject({ ok: false, fields: [{ path: "" }] }),
  );

  test("a repeated key is refused only when its values differ", () => {
    expect(readArguments(schema, '{"a":1,"a":1}')).toMatchObject({ ok: true });
    expect(readArguments(schema, '{"b":{"a":1,"a":2,"a":2}}')).toMatchObject({ fields: [{ path: "b.a" }] });
    expect(readArguments(schema, '{"b":[1],"b":[2]}')).toMatchObject({ fields: [{ path: "b" }] });
    expect(readArguments(schema, '{"b":1.10,"b":2.20}')).toMatchObject({ fields: [{ path: "b" }] });
  });

  test("__proto__ is plain data", () => {
    const { input } = readArguments(schema, '{"__proto__":{"x":1.10},"a":"1"}');
    expect(JSON.stringify(input)).toBe('{"__proto__":{"x":1.1},"a":1}');
    expect(input.x).toBeUndefined();
  });

  test("nesting stops at 64", () => {
    const nested = (depth) => `${'{"b":'.repeat(depth)}1${"}".repeat(depth)}`;
    expect(readArguments(schema, nested(64)).ok).toBe(true);
    for (const depth of [65, 100_000])
      expect(readArguments(schema, nested(depth)).fields[0].message).toContain("64");
  });
});

test("messages say what to send, blame only what cannot be repaired, and quote no value", () => {
  const schema = {
    ...object({
      user_name: string,
      size: { enum: ["s", "m"] },
      count: { ...integer, maximum: 9 },
      fine: integer,
      pet,
    }),
    additionalProperties: false,
  };
  const { fields } = readArguments(schema, {
    userName: "hunter2",
    size: "hunter2",
    count: "77",
    fine: "1",
    pet: { kind: "fox" },
  });
  expect(fields).toEqual([
    {
      path: "user_name",
      code: "argument.missing",
      general: "Required, but missing. Send a string.",
      message: 'Required, but missing. Send a string. If "userName" was meant for it, rename that field.',
    },
    { path: "userName", code: expect.any(String), message: 'Unknown field. Did you mean "user_name"?' },
    { path: "size", code: expect.any(String), message: 'Expected one of "s", "m".' },
    { path: "count", code: expect.any(String), message: "Expected an integer (at most 9)." },
    { path: "pet.kind", code: expect.any(String), message: 'Expected one of "cat", "dog".' },
  ]);
  expect(readArguments(object({ pet }), { pet: { kind: "dog", good: 2 } }).fields[0].path).toBe("pet.good");
  expect(
    readArguments({ oneOf: [{ required: ["a"] }, { required: ["b"] }] }, {}).fields[0].message,
  ).toContain("instead: b");
});

test("repairs are listed with their values", () => {
  const schema = object({ n: integer, card: object({ pin: string }) });
  expect(readArguments(schema, { n: "1", card: '{"pin":1234}' }).repairs).toEqual([
    { path: "n", from: "1", to: 1, reason: expect.any(String) },
    { path: "card", from: '{"pin":1234}', to: { pin: 1234 }, reason: expect.any(String) },
    { path: "card.pin", from: 1234, to: "1234", reason: expect.any(String) },
  ]);
});

test("a default is a fresh copy, and may decide a condition", () => {
  const schema = {
    ...object({ tags: { default: [] }, mode: { default: "b" } }, []),
    if: object({ mode: { const: "a" } }, []),
    else: object({ size: { default: 2 } }, []),
  };
  readArguments(schema, {}).input.tags.push(1);
  expect(readArguments(schema, {}).input).toEqual({ tags: [], mode: "b", size: 2 });
});

test("recursive unions finish at any depth", () => {
  const next = { $ref: "#/$defs/node" };
  const node = either(
    ...["a", "b", "c"].map((kind) =>
      object({ next, kind: { const: kind }, n: { default: 1 } }, ["next", "kind"]),
    ),
    integer,
  );
  const schema = { ...object({ next }), $defs: { node } };
  const chain = (end) => Array.from({ length: 60 }).reduce((inner) => ({ next: inner, kind: "c" }), end);
  expect(readArguments(schema, chain(1)).ok).toBe(true);
  expect(readArguments(schema, chain("1")).repairs).toHaveLength(1);
  expect(readArguments(schema, chain("x")).fields[0].path).toBe(Array(60).fill("next").join("."));
});

test("a pattern that runs out of time refuses the call, even under not", () => {
  const schema = object({ v: list({ not: { pattern: "^(?=a)(a+)+$" } }) });
  const { fields } = readArguments(schema, { v: Array(1000).fill(`${"a".repeat(60)}!`) });
  expect(fields.at(-1).message).toContain("too long");
});

test("too many repairs are refused, and the input is kept for the log", () => {
  const input = { v: Array.from({ length: 30_000 }, (_, index) => String(index)) };
  const result = readArguments(object({ v: list(integer) }), input);
  expect(result.input).toBe(input);
  expect(result.fields).toEqual([
    { path: "", code: expect.any(String), message: expect.stringContaining("declared types") },
  ]);
});

const fieldCases = publicData("field-cases");
test.skipIf(!fieldCases.exists)("the public field cases", () => {
  for (const line of readFileSync(join(fieldCases.path, "cases.jsonl"), "utf8").trim().split("\n")) {
    const { id, input_schema, arguments: raw, expect: wanted } = JSON.parse(line);
    const result = readArguments(input_schema, raw);
    if (wanted.input) expect([result.ok, result.input], id).toEqual([true, wanted.input]);
    else
      expect(
        result.fields?.map(({ path }) => path),
        id,
      ).toEqual([wanted.error_field]);
  }
});

describe("an optional field in another spelling", () => {
  const order = object(
    { dry_run: { ...boolean, default: false }, lines: list(object({ unit_price: number }, [])) },
    [],
  );

  test.each([
    [{ dryRun: true }, "dryRun", "dry_run"],
    [{ lines: [{ "Unit-Price": 2 }] }, "lines.0.Unit-Price", "unit_price"],
  ])("is refused, so that the call does not run on its default: %j", (sent, path, meant) => {
    expect(readArguments(order, sent).fields).toEqual([
      { path, code: expect.any(String), message: `Unknown field. Did you mean "${meant}"?` },
    ]);
  });

  test.each([
    [order, { note: "x" }],
    [order, { dry_run: true, dryRun: true }],
    [{ ...order, additionalProperties: true }, { dryRun: true }],
  ])("is not mistaken for another unknown field: %#", (schema, sent) => {
    expect(readArguments(schema, sent).ok).toBe(true);
  });
});
