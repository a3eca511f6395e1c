import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { agentCaller } from "@/lib/routing/agent-caller";
import { startTestServer } from "@/test/server";
import { TINY_MODEL } from "@/test/tiny-model";
import { rankHeldOut } from "./held-out";

const folder = await mkdtemp(join(tmpdir(), "skillyard-held-out-"));
for (const [name, bytes] of Object.entries(TINY_MODEL)) {
  await mkdir(dirname(join(folder, name)), { recursive: true });
  await writeFile(join(folder, name), bytes);
}
const server = await startTestServer({
  SKILLYARD_EMBEDDING_MODEL: folder,
  SKILLYARD_MODEL_CACHE: join(folder, "cache"),
});
afterAll(async () => {
  await server.close();
  await rm(folder, { recursive: true });
});
const { search, keyring } = server.services;
await server.agent("support");
const caller = agentCaller(keyring, "support", "all");

const LIBRARY = {
  get_order: "Look up an order.",
  get_weather: "Tells the forecast for a city.",
  book_table: "Reserves a table.",
  send_mail: "Sends an email to a colleague.",
  pay_bill: "Pays an invoice.",
  find_flight: "Searches for flights.",
};
const settled = () =>
  vi.waitFor(() => expect(search.status()).toMatchObject({ mode: "hybrid", pending: 0 }), 100_000);
const publish = async (name, fields = {}) => {
  await server.publish({ name, description: LIBRARY[name], ...fields });
  await settled();
};
for (const name of Object.keys(LIBRARY)) await publish(name);

const live = async (text) =>
  (await search.find(text, { caller, limit: 6 })).matches.map(({ skill }) => skill.name);
const heldOut = async (text) => (await rankHeldOut(search, [{ text, caller }], 6))?.[0];

test.each(["Juggle my purple zebra", "Whisk six fuzzy quinces", "Xylophone jukebox wizardry"])(
  "%j ranks as it did before any skill was given it, in words and in vectors",
  async (text) => {
    const before = await live(text);
    const [winner, last] = [before[0], before[5] as string];
    await publish(last, {
      trigger: { examples: [text, `Please, ${text.toUpperCase()}!`], patterns: [text] },
      examples: [{ request: text }],
    });
    await publish(before[3], { trigger: { examples: [text] } });
    await publish(winner, { not_for: [text] });
    search.setLessons(last, [{ request: text, agent: "support" }]);
    search.setLessons(before[4] as string, [{ request: `${text}?` }]);
    await settled();

    expect((await live(text))[0]).toBe(last);
    expect(await heldOut(text)).toEqual(before);
    expect((await live(text))[0]).toBe(last);

    for (const name of [last, before[3], winner]) await publish(name);
    for (const name of before) search.setLessons(name, []);
  },
);

test("other examples, patterns and lessons still count", async () => {
  const text = "Juggle my purple zebra";
  const last = (await live(text))[5] as string;
  await publish(last, { trigger: { examples: [text, "Juggle a green zebra"], patterns: ["purple zebra"] } });
  search.setLessons(last, [{ request: "Juggle two zebras", agent: "support" }]);
  await settled();
  const result = await heldOut(text);

  await publish(last, { trigger: { examples: ["Juggle a green zebra"], patterns: ["purple zebra"] } });
  expect(result).toEqual(await live(text));
  expect(result?.[0]).toBe(last);
});
