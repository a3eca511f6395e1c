import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { exportOf, startTestServer, type TestServer } from "@/test/server";
import { skillsFolder } from "@/test/skills-folder";
import { unzip } from "@/test/zip";

const histories = fc.record({
  isBundled: fc.boolean(),
  saves: fc.subarray(["stable", "staging", "draft"]),
  allowed_agents: fc.constantFrom([], ["*"], ["sales"], ["sales", "support"]),
  allowed_roles: fc.constantFrom([], ["manager"]),
  fate: fc.constantFrom("active", "active", "disabled", "archived", "deprecated", "merged"),
});
const SKILLS = fc
  .sample(histories, { seed: 111, numRuns: 12 })
  .map((each, n) => ({ ...each, name: `skill_${n}` }));
const SHOP = { type: "http", base_url: "http://127.0.0.1:9" };

let from: TestServer;
let to: TestServer;

async function must(server, method, path, body?) {
  const answer = await server.admin(method, path, { body });
  expect(answer.status, `${path} ${JSON.stringify(answer.body)}`).toBeLessThan(300);
  return answer.body;
}

async function newInstance() {
  const server = await startTestServer();
  for (const { name } of SKILLS.filter(({ isBundled }) => isBundled)) {
    const factory = { description: "As it came.", result: name, tags: ["post"], allowed_agents: ["*"] };
    await skillsFolder(server.config.skillsDir).write(name, { "skill.json": factory });
  }
  await must(server, "POST", "/folders/reload");
  return server;
}

async function live({ name, isBundled, saves, fate, allowed_agents, allowed_roles }) {
  const path = `/skills/${name}`;
  for (const channel of isBundled || saves.length > 0 ? saves : ["stable"])
    await must(from, "PUT", `${path}?channel=${channel}`, {
      description: "Ours.",
      result: channel,
      tags: ["mail"],
    });
  if (fate === "disabled" || fate === "archived") await must(from, "PUT", `${path}/state`, { state: fate });
  const isPublished = (await must(from, "GET", path)).channels.stable;
  if (isPublished && fate === "deprecated")
    await must(from, "PUT", `${path}/deprecation`, { successor: "heir" });
  if (isPublished && fate === "merged")
    await must(from, "POST", "/zombies/merge", { merges: [{ name, into: "heir" }] });
  await must(from, "PATCH", `${path}/access`, { allowed_agents, allowed_roles });
}

async function library(server) {
  const { db } = server.services;
  const channel = { select: { version: true, digest: true } };
  const skills = await db.skill.findMany({
    select: {
      ...{ name: true, state: true, redirect: true, tags: true, allowedAgents: true, allowedRoles: true },
      ...{ stable: channel, staging: channel, draft: channel },
    },
    orderBy: { key: "asc" },
  });
  return skills.map((skill) => ({ ...skill, redirect: JSON.parse(skill.redirect) }));
}

const bring = async (server, zip, query = "") =>
  must(server, "POST", `/import?filename=skills.zip${query}`, zip);
const differing = ({ imported }) =>
  Object.fromEntries(imported.flatMap(({ name, differs }) => (differs ? [[name, differs.join(" ")]] : [])));
const outcomes = ({ imported }) => imported.map(({ name, outcome }) => [name, outcome]);

beforeAll(async () => {
  from = await newInstance();
  to = await newInstance();
  await from.publish({ name: "heir", result: 1 });
  for (const skill of SKILLS) await live(skill);
  await must(from, "POST", "/tags/merges", { tags: ["mail"], into: "post" });
}, 300_000);
afterAll(() => Promise.all([from?.close(), to?.close()]));

test("a new instance gets the same library, as its preview said, and importing again changes nothing", async () => {
  const [zip, before, wanted] = [await exportOf(from), await library(to), await library(from)];
  expect(new Set(wanted.map(({ state, redirect }) => state + Boolean(redirect))).size).toBe(5);
  const preview = await bring(to, zip, "&dry_run=true");
  expect(await library(to)).toEqual(before);
  const report = await bring(to, zip);
  expect([report.rejected, differing(report), differing(preview)]).toEqual([[], {}, {}]);
  expect(outcomes(preview)).toEqual(outcomes(report));
  expect(await library(to)).toEqual(wanted);
  expect(await unzip(await exportOf(to))).toEqual(await unzip(zip));
  expect(await to.services.db.rollout.count({ where: { auto: true } })).toBe(0);

  for (const server of [to, from]) {
    const audits = await server.services.db.auditEvent.count();
    const again = await bring(server, zip);
    expect(again.imported.filter(({ outcome, differs }) => outcome !== "unchanged" || differs)).toEqual([]);
    expect(await server.services.db.auditEvent.count()).toBe(audits);
  }
});

test("a merge that came by import can be undone", async () => {
  const { id, skill } = (await must(to, "GET", "/zombies/decisions")).items[0];
  await must(to, "POST", "/zombies/undo", { ids: [id] });
  expect((await must(to, "GET", `/skills/${skill}`)).state).toBe("active");
});

test("what cannot arrive is named, and arrives with a second import", async () => {
  await from.connect("shop", SHOP);
  const steps = [{ id: "get", action: "http", connection: "shop", params: { path: "/" } }];
  await from.publish({ name: "needy", steps });
  await must(from, "PUT", "/skills/needy", { description: "Next.", steps });
  const zip = await exportOf(from, "?names=needy");
  expect(differing(await bring(to, zip)).needy).toContain("no version is published here");
  await to.connect("shop", SHOP);
  expect(differing(await bring(to, zip))).toEqual({});
  expect(await unzip(await exportOf(to, "?names=needy"))).toEqual(await unzip(zip));
});

test("someone's work is never replaced, and the report says what differs", async () => {
  await from.publish({ name: "shared", result: "there" });
  await must(from, "PUT", "/skills/shared/state", { state: "disabled" });
  await to.publish({ name: "shared", result: "here", allowed_agents: ["sales"] });
  const report = await bring(to, await exportOf(from, "?names=shared"));
  expect(differing(report).shared).toMatch(/granted to sales.*disabled in the export.*published here/);
  expect(await must(to, "GET", "/skills/shared")).toMatchObject({
    result: "here",
    state: "active",
    allowed_agents: ["sales"],
  });
});

test("an outdated draft arrives as outdated", async () => {
  await from.publish({ name: "behind", result: 1 });
  await must(from, "PUT", "/skills/behind", { description: "A draft.", result: 1 });
  await from.publish({ name: "behind", result: 2 });
  await bring(to, await exportOf(from, "?names=behind"));
  expect((await must(to, "GET", "/skills/behind?channel=draft")).outdated).toBeTruthy();
});
