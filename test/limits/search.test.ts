import { afterEach, expect, test, vi } from "vitest";
import { findContests } from "@/lib/insights/overlap/find-contests";
import { Indexer } from "@/lib/routing/search/indexer";
import { parametersOf } from "@/lib/routing/search/parameters";
import { isEmbedded } from "@/lib/routing/search/request";
import { compileKernel } from "@/lib/routing/search/vector-table";
import { definitionSchema } from "@/lib/skills/document";
import { names } from "./sizes";

afterEach(() => vi.useRealTimers());

test("100 of a skill's parameters are read", () => {
  expect(parametersOf({ properties: Object.fromEntries(names(101).map((name) => [name, {}])) })).toHaveLength(
    100,
  );
});

test("a search goes by words when the model is busy or silent", async () => {
  const indexer = new Indexer({ log: { warn: () => {} } }, await compileKernel());
  const process = { load: 201, embed: vi.fn(() => new Promise(() => {})) };
  await indexer.useModel({ dimensions: 16, process });
  expect([isEmbedded(await indexer.readNow("rain")), process.embed.mock.calls]).toEqual([false, []]);

  process.load = 200;
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  const waiting = indexer.readNow("rain");
  vi.advanceTimersByTime(10_000);
  expect([isEmbedded(await waiting), process.embed.mock.calls.length]).toEqual([false, 1]);
});

test("overlap reads 10,000 examples", async () => {
  const definition = definitionSchema.parse({
    name: "a",
    description: "A.",
    trigger: { examples: names(500) },
  });
  const catalogue = {
    all: () => names(21).map((name) => ({ name, state: "active", stable: { definition } })),
  };
  const embed = (texts) => Promise.reject(texts.length);
  await expect(findContests({ catalogue }, [], { pace: () => {}, embed })).rejects.toBe(10_000);
});
