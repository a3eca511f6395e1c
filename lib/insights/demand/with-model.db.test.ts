import { afterAll, describe, expect, test, vi } from "vitest";
import { startTestServer } from "@/test/server";

const server = await startTestServer({
  SKILLYARD_EMBEDDING_MODEL: "Xenova/all-MiniLM-L6-v2",
  HF_ENDPOINT: process.env.HF_ENDPOINT ?? "",
});
afterAll(() => server.close());
const { search } = server.services;
const agent = await server.agent("desk");

const examples = (...texts) => ({ trigger: { examples: texts } });
await server.publish({
  name: "get_forecast",
  description: "Tells the weather forecast for a city.",
  ...examples("Will it rain tomorrow?", "What is the weather like in Oslo?"),
});
await server.publish({
  name: "current_weather",
  description: "Gives the weather conditions at a place.",
  ...examples("How is the weather in Lima?", "Is it raining now?"),
});
await server.publish({
  name: "send_mail",
  description: "Sends an email to a colleague.",
  ...examples("Email the team about the weather delay"),
});
await vi.waitUntil(() => search.status().pending === 0, { timeout: 300_000, interval: 100 });

const isUnavailable = Boolean(search.status().reason?.includes("Could not download"));
if (isUnavailable)
  process.stderr.write("Skipping overlap and demand with a model, which cannot be downloaded.\n");

const settled = (path) =>
  vi.waitUntil(async () => {
    const { body } = await server.admin("GET", path);
    return !body.updating && body;
  }, 30_000);

describe.skipIf(isUnavailable)("with a real model", () => {
  test("demand is grouped by meaning, where no word is shared", async () => {
    const subjects = [
      ["Fix the automobile", "Repair my car"],
      ["Find a physician", "Locate a doctor"],
    ];
    for (const query of subjects.flat()) await agent.request("POST", "/search", { body: { query } });
    const { items, mode } = await settled("/demand");
    expect(mode).toBe("hybrid");
    expect(items.map(({ samples }) => samples.sort()).sort()).toEqual(subjects.toSorted());
  });

  test("examples show the two skills for one job, and not the one that only shares a word", async () => {
    expect((await settled("/overlap")).items.map(({ id }) => id)).toEqual(["current_weather,get_forecast"]);
  });
});
