import { expect, test } from "vitest";
import { skillLab } from "@/test/skill-lab";

const lab = skillLab();
const send = (method, path, body) => lab.server.admin(method, path, { body });
const get = async (path) => (await send("GET", path)).body;
const changesSince = (name) => get(`/skills/${name}/access-changes?version=1.0.0`);

async function grant(skill, agent) {
  await send("POST", "/agents", { name: agent });
  expect((await send("POST", "/grants", { grant: [{ skill, agent }] })).status).toBe(200);
}

test("a rollback leaves access alone, unless it is asked to restore it as the old version last had it", async () => {
  await lab.server.publish({
    name: "pay",
    result: "old",
    allowed_agents: ["lab"],
    allowed_roles: ["manager"],
  });
  await grant("pay", "early");
  await grant("pay", "gone");
  await lab.server.publish({
    name: "pay",
    result: "new",
    allowed_agents: ["early", "gone"],
    allowed_roles: [],
  });
  await grant("pay", "late");
  await send("DELETE", "/agents/gone");
  await send("POST", "/agents", { name: "gone" });
  const earlier = { allowed_agents: ["lab", "early"], allowed_roles: ["manager"] };
  const current = { allowed_agents: ["early", "late"], allowed_roles: [] };
  const seen = await changesSince("pay");
  expect(seen).toMatchObject({ changed: true, earlier, current, removed_agents: ["gone"] });

  await grant("pay", "unseen");
  const rollback = { version: "1.0.0", restore_access: true };
  expect((await send("POST", "/skills/pay/publish", { ...rollback, if_match: seen.etag })).status).toBe(412);
  expect((await get("/skills/pay")).result).toBe("new");
  await send("POST", "/skills/pay/publish", rollback);
  expect(await get("/skills/pay")).toMatchObject({ result: "old", ...earlier });
  const [move, restored] = (await get("/audit?subject=pay")).items;
  expect([move.action, restored]).toMatchObject(["skill.rolled_back", { at: move.at, after: earlier }]);

  await send("POST", "/skills/pay/publish", { version: "1.0.1" });
  expect(await get("/skills/pay")).toMatchObject({ result: "new", ...earlier });
  expect((await changesSince("pay")).changed).toBe(false);
});

test("a rollout's rollback restores access that came with the staged version, and a refused one nothing", async () => {
  await lab.server.publish({ name: "ship", result: "old", allowed_agents: ["lab"] });
  await send("PUT", "/skills/ship?channel=staging", {
    description: "Ship.",
    result: "new",
    allowed_agents: ["*"],
  });
  const decide = async (decision, more) =>
    (await send("POST", "/skills/ship/rollout/decision", { decision, ...more })).status;
  const restore = { restore_access: true };
  expect((await send("POST", "/skills/ship/publish", { version: "1.0.1", ...restore })).status).toBe(422);
  expect([await decide("promote", restore), await decide("roll_back", restore)]).toEqual([422, 409]);
  expect((await get("/skills/ship")).allowed_agents).toEqual(["*"]);
  expect([await decide("promote"), await decide("roll_back", restore)]).toEqual([200, 200]);
  expect(await get("/skills/ship")).toMatchObject({ result: "old", allowed_agents: ["lab"] });
});
