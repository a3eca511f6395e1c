import { expect, onTestFinished, test } from "vitest";
import { startTestServer } from "@/test/server";
import { addTeams } from "@/test/teams";

test("members join and leave one team, all or none, and keep their other teams", async () => {
  const server = await startTestServer();
  onTestFinished(() => server.close());
  await addTeams(server, "pay");
  const [ada, bo] = ["ada@example.com", "bo@example.com"];
  for (const email of [ada, bo])
    await server.admin("POST", "/users", { body: { email, role: "admin", password: "a long password" } });
  const change = (body, team = "pay") => server.admin("PATCH", `/teams/${team}/members`, { body });

  const refused = await change({ add: [ada, "nobody@example.com"] });
  expect(refused.body.errors).toMatchObject([{ path: "add.1", code: "team.no_such_user" }]);
  expect((await change({ add: [bo] })).body.members).toEqual([bo]);
  expect((await change({ add: ["Ada@example.com", bo] })).body.members).toEqual([ada, bo]);
  expect((await change({ remove: [bo] })).body.members).toEqual([ada]);
  const { items } = (await server.admin("GET", "/users")).body;
  expect(items.map(({ teams }) => teams)).toEqual([["default", "pay"], ["default"]]);
  expect((await change({ add: [bo] }, "nope")).status).toBe(404);
});
