import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startTestServer, type TestServer } from "@/test/server";
import { skillAt } from "@/test/skill-at";
import { startUpstream } from "@/test/upstream";

let server: TestServer;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.close());

/** 1.0.0 is stable, and the draft 1.0.1 has `edit`. */
async function withDraft(name, edit = { owner: "Ada" }) {
  const skill = skillAt(server, name);
  await skill.put("stable", { result: "old" });
  await skill.put("draft", { result: "old", ...edit });
  return skill;
}

test("publishing a draft keeps a fix that was published meanwhile, and a retry changes nothing", async () => {
  const skill = await withDraft("fixed");
  await skill.put("stable", { result: "fixed" });
  expect(await skill.versions()).toMatchObject({ "1.0.1": { base_version: "1.0.0", outdated: true } });

  const { body } = await skill.publish("1.0.1");
  expect(body.version).toBe("1.0.3");
  expect(body.warnings[0].message).toBe(
    "1.0.1 was made from 1.0.0, and stable is now 1.0.2. The two were merged.",
  );
  expect((await skill.publish("1.0.1")).body.version).toBe("1.0.3");
  expect(await skill.read()).toMatchObject({
    owner: "Ada",
    result: "fixed",
    channels: { draft: null, stable: "1.0.3" },
  });
});

test("a draft does not bring back what was rolled back, and a rollback is merged with nothing", async () => {
  const skill = skillAt(server, "undone");
  await skill.put("stable", { result: "good" });
  await skill.put("stable", { result: "bad" });
  await skill.put("draft", { result: "bad", owner: "Ada" });
  await skill.publish("1.0.0");
  expect(await skill.versions()).toMatchObject({ "1.0.1": { verdict: "rolled_back" } });
  await skill.publish("1.0.2");
  expect(await skill.read()).toMatchObject({ owner: "Ada", result: "good" });

  await skill.publish("1.0.1");
  expect(await skill.read()).toMatchObject({ version: "1.0.1", owner: "", result: "bad", verdict: null });
});

test("a conflict is named, and settled by a pick against the stable version that was seen", async () => {
  const skill = await withDraft("clash", { result: "mine", owner: "Ada" });
  await skill.put("stable", { result: "theirs", tags: ["fix"] });
  const { status, body } = await skill.publish("1.0.1");
  expect(status).toBe(409);
  expect(body.detail).toMatch(/Both changed result\. .*"resolve" of POST \/skills\/clash\/publish/);
  expect(body.errors).toEqual([
    { path: "result", code: expect.any(String), message: 'This one has "mine", and 1.0.2 has "theirs".' },
  ]);

  const resolve = { result: "theirs" };
  expect((await skill.publish("1.0.1", { resolve, stable: "1.0.0" })).status).toBe(409);
  expect((await skill.publish("1.0.1", { resolve, stable: "1.0.2" })).status).toBe(200);
  expect(await skill.read()).toMatchObject({ result: "theirs", owner: "Ada", tags: ["fix"] });
});

test("a conflict is settled into the draft, given up, or overruled", async () => {
  const skill = await withDraft("settled", { result: "mine" });
  await skill.put("stable", { result: "theirs", tags: ["fix"] });
  await skill.post("/catch-up", { version: "1.0.1", resolve: { result: "mine" } });
  expect(await skill.read("?channel=draft")).toMatchObject({
    result: "mine",
    tags: ["fix"],
    outdated: false,
  });

  await skill.put("stable", { result: "again" });
  await skill.publish("1.0.3", { resolve: { result: "theirs" } });
  expect((await skill.read()).channels).toMatchObject({ draft: null, stable: "1.0.4" });
  await skill.publish("1.0.1", { as_saved: true });
  expect(await skill.read()).toMatchObject({ version: "1.0.1", result: "mine" });
});

test.each(["draft", "staging", "stable"])(
  "an outdated draft that is sent back to %s keeps its base",
  async (channel) => {
    const skill = await withDraft(`back_${channel}`);
    await skill.put("stable", { result: "fixed" });
    const { body } = await skill.put(channel, { ...(await skill.read("?channel=draft")), tags: ["more"] });
    await skill.publish(body.version);
    expect(await skill.read()).toMatchObject({
      owner: "Ada",
      tags: ["more"],
      result: "fixed",
      channels: { draft: null, staging: null },
    });
  },
);

test("a document keeps the base at which it was read, or that of the draft that it resembles", async () => {
  const read = skillAt(server, "read_early");
  await read.put("stable", { result: "old" });
  const early = await read.read();
  const resembling = await withDraft("resembling");
  for (const [skill, document] of [
    [read, early],
    [resembling, { result: "old" }],
  ]) {
    await skill.put("stable", { result: "fixed" });
    await skill.publish((await skill.put("draft", { ...document, owner: "Bo" })).body.version);
    expect(await skill.read()).toMatchObject({ owner: "Bo", result: "fixed" });
  }
});

test("a whole document replaces stable, even if its file always names one version", async () => {
  const skill = skillAt(server, "from_file");
  await skill.put("draft", { version: "2.0.0", result: "a", owner: "Ada" });
  for (const [channel, result] of [
    ["stable", "b"],
    ["stable", "c"],
    ["draft", "d"],
    ["staging", "e"],
  ]) {
    await skill.publish((await skill.put(channel, { version: "2.0.0", result })).body.version);
    expect(await skill.read()).toMatchObject({ result, owner: "" });
  }
});

test("a file that picks the number of someone's draft leaves that draft alone", async () => {
  const skill = await withDraft("same_number");
  await skill.put("stable", { version: "1.0.1", result: "fixed" });
  expect(await skill.read("?channel=draft")).toMatchObject({ owner: "Ada", outdated: true });
});

test("an edit that arrives at an old version is measured from where it began", async () => {
  const skill = skillAt(server, "reverted");
  await skill.put("stable", { result: "first" });
  await skill.put("stable", { result: "second" });
  expect((await skill.put("draft", { result: "first" })).body.version).toBe("1.0.0");
  await skill.put("stable", { result: "second", owner: "Bo" });
  await skill.publish("1.0.0");
  expect(await skill.read()).toMatchObject({ result: "first", owner: "Bo" });
});

test("a draft that goes on from a staged version follows its promotion without a conflict", async () => {
  const skill = skillAt(server, "onward");
  await skill.put("stable", { result: "one" });
  await skill.put("staging", { result: "two", owner: "Ada" });
  await skill.put("draft", { ...(await skill.read("?channel=staging")), result: "three", owner: "" });
  await skill.decide("promote");
  expect((await skill.publish("1.0.2")).body.version).toBe("1.0.2");
});

test("the merged document is checked, tested and held to the publisher's rights", async () => {
  const tested = await withDraft("tested", { result: "new" });
  await tested.put("stable", { result: "old", tests: [{ name: "Is old", expect: { output: "old" } }] });
  const failed = await tested.publish("1.0.1");
  expect([failed.status, failed.body.detail]).toEqual([
    409,
    expect.stringMatching(/Merged.*"Is old" failed/),
  ]);

  const tags = (letter) => Array.from({ length: 30 }, (_, index) => `${letter}${index}`);
  const crowded = await withDraft("crowded", { tags: tags("a") });
  await crowded.put("stable", { result: "old", tags: tags("b") });
  expect((await crowded.publish("1.0.1")).body).toMatchObject({ status: 409, errors: [{ path: "tags" }] });

  const guarded = await withDraft("guarded");
  await guarded.put("stable", { result: "old", capabilities: { admin: true } });
  const { token } = (await server.admin("POST", "/tokens", { body: { name: "op", role: "operator" } })).body;
  const asOperator = await server.client(token)("POST", "/skills/guarded/publish", {
    body: { version: "1.0.1" },
  });
  expect(asOperator.status).toBe(403);
});

test("a fix that is published while the tests run is merged too", async () => {
  const skill = skillAt(server, "raced");
  const steps = [{ id: "ask", action: "http", connection: "slow", params: { method: "GET", path: "/" } }];
  let fix: Promise<unknown> | undefined;
  const upstream = await startUpstream(async () => {
    fix ??= skill.put("stable", { steps, result: "fixed" });
    await fix;
    return {};
  });
  onTestFinished(upstream.close);
  await server.connect("slow", { type: "http", base_url: upstream.url });
  await skill.put("stable", { steps, result: "old" });
  await skill.put("draft", { steps, result: "old", tests: [{ name: "Runs" }] });
  await skill.publish("1.0.1");
  expect(await skill.read()).toMatchObject({ result: "fixed", tests: [{ name: "Runs" }] });
});

test("an example is added to an outdated draft without hiding that it is", async () => {
  const clean = await withDraft("example_clean");
  const clashing = await withDraft("example_clash", { result: "mine" });
  for (const skill of [clean, clashing]) {
    await skill.put("stable", { result: "fixed" });
    await skill.post("/trigger-examples", { request: "do it" });
  }
  expect(await clean.read("?channel=draft")).toMatchObject({
    owner: "Ada",
    result: "fixed",
    outdated: false,
  });
  expect((await clashing.publish("1.0.3")).body.errors).toMatchObject([{ path: "result" }]);
});

test("a draft never brings back older shared files", async () => {
  const skill = skillAt(server, "sharing");
  const code = (rate) => ({
    files: { "main.ts": 'import { rate } from "../_shared/rate.ts"; export default () => rate;' },
    shared_files: { "rate.ts": `export const rate = ${rate};` },
  });
  await skill.put("stable", code(1));
  await skill.put("draft", { ...code(1), owner: "Ada" });
  await skill.put("stable", code(2));
  await skill.publish("1.0.1");
  expect(await skill.read()).toMatchObject({ ...code(2), owner: "Ada" });
});

test.each([
  ["draft", "read"],
  ["draft", "written"],
  ["staging", "read"],
  ["staging", "written"],
])("the version in %s outlasts a document that was %s, and picks its number", async (channel, how) => {
  const skill = skillAt(server, `bumped_${channel}_${how}`);
  await skill.put("stable", { result: { a: 1, b: 1 } });
  await skill.put(channel, { result: { a: 2, b: 1 } });
  const start = how === "read" ? await skill.read() : {};
  await skill.put("stable", { ...start, version: "1.0.1", result: { a: 1, b: 2 } });
  expect((await skill.read()).channels[channel]).toBe("1.0.1");
  await skill.publish("1.0.1");
  expect((await skill.read()).result).toEqual({ a: 2, b: 2 });
});

test("an outdated draft keeps its base when it is sent back under a new number", async () => {
  const skill = await withDraft("renumbered");
  await skill.put("stable", { result: "fixed" });
  await skill.put("stable", { ...(await skill.read("?channel=draft")), version: "2.0.0" });
  expect(await skill.read()).toMatchObject({ version: "2.0.0", owner: "Ada", result: "fixed" });
});

test.each(["1.0.0", "7.0.0"])("a copy of %s from elsewhere arrives as it is", async (version) => {
  const original = skillAt(server, `original_${version[0]}`);
  await original.put("stable", { version, result: "copied" });
  const copy = skillAt(server, `copy_${version[0]}`);
  await copy.put("stable", { result: "first" });
  await copy.put("stable", { result: "second" });
  const { name: _name, ...document } = await original.read();
  await copy.put("staging", document);
  expect((await copy.read("?channel=staging")).result).toBe("copied");
});

test("a document that was read before stable moved says whose change it replaces", async () => {
  const skill = skillAt(server, "stale_read");
  await skill.put("stable", { result: "old" });
  const early = await skill.read();
  await skill.put("stable", { result: "fixed" });
  const { body } = await skill.put("stable", { ...early, owner: "Bo" });
  expect(body.warnings[0]?.message).toMatch(/^It replaces what .+ changed in 1\.0\.1: result\.$/);
  const again = await skill.put("stable", { ...(await skill.read()), result: "newer" });
  expect(JSON.stringify(again.body.warnings)).not.toContain("replaces");
});
