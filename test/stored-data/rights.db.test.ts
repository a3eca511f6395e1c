import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FIXTURES, serveFixture } from "./restore-fixture";
import { runErrands } from "./rights";

// 0.1.0 had no teams. It took the backup, and then ran the errands, whose outcomes are stored beside it.
const { outcomes, ...stored } = JSON.parse(readFileSync(join(FIXTURES, "0.1.0-rights.ids"), "utf8"));

test("everything and everyone is in the default team, with the rights that they had", async () => {
  const server = await serveFixture("0.1.0-rights");
  const get = async (path) => (await server.admin("GET", path)).body.items;
  expect(await get("/teams")).toMatchObject([
    { name: "default", requires_review: false, approvers: [], skills: 3, connections: 2, agents: 1 },
  ]);
  const people = [...(await get("/users")), ...(await get("/tokens"))];
  expect(people.map(({ teams }) => teams)).toEqual(Array(6).fill(["default"]));
  // A second team turns on every filter that one team skips.
  await server.admin("POST", "/teams", { body: { name: "later" } });
  expect(await runErrands(server, stored)).toEqual(outcomes);
});
