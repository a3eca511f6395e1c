import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CTX_MEMBERS } from "./ctx-members";

test("the reference lists exactly what the type of ctx declares", () => {
  const context = readFileSync("skills/skillyard.d.ts", "utf8").split("export interface Context")[1];
  const declared = new Set([...context.matchAll(/^ {4}(\w+)[<(:]/gm)].map(([, name]) => name));
  expect(new Set(CTX_MEMBERS.map(({ name }) => name))).toEqual(declared);
});
