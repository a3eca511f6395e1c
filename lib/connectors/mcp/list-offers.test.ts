import { ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/client";
import { expect, test } from "vitest";
import { listOffers } from "./list-offers";

const FIRST = { tools: [{ name: "a" }], nextCursor: "" };

test.each([
  ["leads to a page", () => Promise.resolve({ tools: [{ name: "b" }] }), ["a", "b"]],
  ["starts the list again", () => Promise.resolve(FIRST), ["a"]],
  ["leads to nothing, for ever", () => Promise.resolve({ tools: [], nextCursor: "" }), ["a"]],
  [
    "is refused",
    () => Promise.reject(new ProtocolError(ProtocolErrorCode.InvalidParams, "Bad cursor")),
    ["a"],
  ],
])("each tool is listed once when an empty cursor %s", async (_what, next, names) => {
  const client = {
    getServerCapabilities: () => ({ tools: {} }),
    request: ({ params }) => (params.cursor === "" ? next() : Promise.resolve(FIRST)),
  };
  expect((await listOffers(client, {}, "It")).map(({ name }) => name)).toEqual(names);
});
