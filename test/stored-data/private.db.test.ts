import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { MASK } from "@/lib/platform/scrub";
import { expectSoon } from "@/test/eventually";
import { CANARY, SPARROW } from "@/test/plant-canaries";
import { startTestServer } from "@/test/server";
import { FIXTURES, restoreFixture, serveFixture } from "./restore-fixture";

// The release wrote this by running `plantCanaries`.
const FIXTURE = "0.1.0-private";
const ids = JSON.parse(readFileSync(join(FIXTURES, `${FIXTURE}.ids`), "utf8"));

async function tablesWithText({ pool }) {
  const { rows } = await pool.query("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()");
  const found = [];
  for (const { tablename } of rows) {
    const text = JSON.stringify((await pool.query(`SELECT t::text FROM "${tablename}" AS t`)).rows);
    if (CANARY.test(text) || SPARROW.test(text)) found.push(tablename);
  }
  return found;
}

function filesWith({ config }, texts) {
  if (process.env.TEST_DATABASE_URL) return [];
  const files = readdirSync(config.dataDir, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  expect(paths.length).toBeGreaterThan(100);
  return paths.filter((path) => texts.some((text) => readFileSync(path).includes(text)));
}

test("what 0.1.0 stored in clear is encrypted at the first start, and opens whole", async () => {
  const stored = gunzipSync(readFileSync(join(FIXTURES, `${FIXTURE}.jsonl.gz`))).toString();
  expect([CANARY.test(stored), SPARROW.test(stored)]).toEqual([true, true]);
  const server = await serveFixture(FIXTURE);
  const read = async (path) => (await server.admin("GET", path)).body;
  expect(await tablesWithText(server.services)).toEqual([]);

  for (const { call_id } of (await read("/calls")).items)
    expect(JSON.stringify(await read(`/calls/${call_id}`))).not.toMatch(CANARY);
  for (const path of [
    "/skills/pay/rollout/samples",
    "/skills/wire/rollout",
    "/playground/conversations",
    `/playground/conversations/${ids.conversation}`,
  ])
    expect(JSON.stringify(await read(path)), path).not.toMatch(CANARY);
  expect((await read("/skills/pay/rollout/samples")).items[0].detail.private).toBe(true);
  expect((await read("/skills/wire/rollout")).routing.gained).not.toEqual([]);
  expect((await read(`/calls/${ids.person}`)).output).toEqual({ name: "Ada", tax_id: "[masked]" });
  expect((await read(`/calls/${ids.plain}`)).user_request).toMatch(SPARROW);
  expect((await read("/searches?q=sparrow")).items).toHaveLength(1);
  expect((await read("/stats/skills")).items.find(({ name }) => name === "renamed").failures).toBe(1);
  const revealed = await server.admin("POST", `/calls/${ids.misnamed}/reveal`);
  expect(revealed.body.input).toMatchObject({ card_number: "finch-c" });

  const as = (user) => server.client(ids.key, { "x-user-id": user, "x-conversation-id": "one" });
  const call = async (user, name, body = {}) =>
    (await as(user)("POST", `/skills/${name}/call`, { body })).body;
  expect((await as("ann")("GET", `/calls/${ids.kept}`)).body.output.name).toBe("finch-i.txt");
  const recalled = await call("ann", "recall");
  expect([recalled.output, (await server.logged(recalled)).private]).toEqual([btoa("finch-i"), true]);
  expect((await call("ann", "read_artifact", { input: { artifact_id: ids.file } })).output.text).toBe(
    "finch-i",
  );

  // The same words find their lesson again.
  server.advanceClock(3_600_000);
  await call("bob", "weather", { user_request: "Is it dry enough for a sparrow?" });
  await expectSoon(async () => (await read("/lessons?q=sparrow")).items).toMatchObject([
    { skill: "weather", times: 2 },
  ]);
  await server.restart();
  expect(await tablesWithText(server.services)).toEqual([]);
  expect(filesWith(server, ["finch-c", "for a sparrow"])).toEqual([]);
}, 180_000);

// The release wrote this one by running `fillWords`.
const WORDS = "0.1.0-words";

test("the words that came with 0.1.0's private calls are masked, and users' notes are encrypted", async () => {
  const server = await serveFixture(WORDS);
  const read = async (path) => (await server.admin("GET", path)).body;
  expect(await tablesWithText(server.services)).toEqual([]);
  expect((await read("/searches")).items.map(({ query }) => query).filter((query) => query !== MASK)).toEqual(
    ["a harmless question", "weather for a robin"],
  );
  expect((await read("/lessons")).items).toMatchObject([{ request: "weather for a robin" }]);
  const { gained } = (await read("/skills/zeppelin/rollout")).routing;
  expect(gained.map(({ query }) => query).sort()).toEqual([MASK, "weather for a robin"]);

  const idOf = async (skill) => (await read(`/calls?skill=${skill}`)).items[0].call_id;
  const denial = "The user denied this call, so it was not run.";
  expect((await read(`/calls/${await idOf("pay")}`)).error.message).toBe(denial);
  expect((await server.admin("POST", `/calls/${await idOf("pay")}/reveal`)).body.error.message).toBe(
    `${denial} Reason: Use finch-e instead`,
  );
  expect((await read(`/calls/${await idOf("order")}`)).error.message).toContain("Not for a sparrow");
  const denials = (await read("/audit")).items.filter(({ action }) => action === "call.denied");
  expect(denials.map(({ after }) => after.skill)).toEqual(["order", "pay"]);
  expect(filesWith(server, ["finch", "for a sparrow"])).toEqual([]);
}, 120_000);

test("nothing is encrypted under a wrong secret, unless the right one is lost", async () => {
  const { env, takenAt } = await restoreFixture(WORDS);
  const wrong = { ...env, SKILLYARD_SECRET: "mistyped" };
  await expect(startTestServer(wrong).then(({ close }) => close())).rejects.toThrow(
    "another SKILLYARD_SECRET",
  );
  const server = await startTestServer({ ...wrong, SKILLYARD_SECRET_LOST: "true" }, takenAt - Date.now());
  onTestFinished(server.close);
  expect((await server.admin("GET", "/searches?q=robin")).body.items).toHaveLength(1);
}, 120_000);
