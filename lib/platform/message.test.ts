import { execFileSync } from "node:child_process";
import { IntlMessageFormat } from "intl-messageformat";
import { expect, test } from "vitest";
import { z } from "zod";
import { Failure } from "./failure";
import { say } from "./message";
import { MESSAGES } from "./messages/catalogue";
import { checkInput, Refusal } from "./refusal";
import { nameSchema } from "./text";

test("every entry parses, under a plain code that one room has", () => {
  const rooms = import.meta.glob(["./messages/*.ts", "!./messages/catalogue.ts"], { eager: true });
  const codes = Object.values(rooms).flatMap((room) => Object.values(room).flatMap(Object.keys));
  expect(codes.sort()).toEqual(Object.keys(MESSAGES).sort());
  for (const [code, text] of Object.entries(MESSAGES)) {
    expect(code).toMatch(/^[a-z_]+\.[a-z0-9_:]+$/);
    expect(() => new IntlMessageFormat(text, "en", {}, { ignoreTag: true }), code).not.toThrow();
    // Parameters share one object with these.
    expect(text).not.toMatch(/\{(fields|detail|transient|unchanged|errors|current|retryAfter\w+)[,}]/);
  }
});

test("every entry is used, by its code or as one of a family", () => {
  const pattern = '"[a-z_]+\\.[a-z0-9_]+"|`[a-z_]+\\.[a-z_]*\\$';
  const places = [
    "--include=*.ts*",
    "--exclude=*.test.ts",
    "--exclude-dir=messages",
    "lib",
    "app",
    "components",
  ];
  const found = execFileSync("grep", ["-rohE", pattern, ...places], { encoding: "utf8" }).split("\n");
  const families = found.filter((text) => text.endsWith("$")).map((text) => text.slice(1, -1));
  const isUsed = (code) => found.includes(`"${code}"`) || families.some((start) => code.startsWith(start));
  expect(Object.keys(MESSAGES).filter((code) => !isUsed(code))).toEqual([]);
});

test("a parameter is never read as a pattern", () => {
  const name = "{name} '{' it's <b>#</b> $&";
  expect(say("skill.not_found", { name }).message).toBe(`No skill named "${name}".`);
});

test("an error keeps its code and its words, and no parameters", () => {
  for (const error of [
    new Refusal(404, "skill.not_found", { name: "hunter2" }),
    new Failure("not_found", "skill.not_found", { name: "hunter2" }).with({ transient: true }),
  ]) {
    expect(error).toMatchObject({ code: "skill.not_found", message: 'No skill named "hunter2".' });
    expect(JSON.stringify(error)).not.toContain("hunter2");
  }
});

test("a schema's own rules have codes, and Zod's words have one between them", () => {
  const schema = z.strictObject({ a: nameSchema, b: z.int(), c: z.int(), d: z.record(nameSchema, z.int()) });
  const { problems } = checkInput(schema, { a: "a b", b: "x", d: { "a b": 1 }, e: 1 });
  expect(problems.map(({ code }) => code)).toEqual([
    "input.bad_name",
    "input.invalid",
    "input.required",
    "input.bad_name",
    "input.misspelt_field",
  ]);
});
