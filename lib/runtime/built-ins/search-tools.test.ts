import { expect, test } from "vitest";
import { readArguments } from "@/lib/runtime/arguments/read-arguments";
import { unwrapExecution } from "./search-tools";

const schema = { type: "object", properties: { version: { type: "string" } } };
const INPUT = '{"version":1.10}';

test.each([INPUT, JSON.stringify(INPUT)])("execute_skill passes on the digits of %s", (input) => {
  const call = unwrapExecution({ name: "execute_skill", arguments: `{"name":"pin","input":${input}}` });
  expect([call.name, readArguments(schema, call.arguments).input]).toEqual(["pin", { version: "1.10" }]);
});
