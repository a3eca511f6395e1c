import { pipeline } from "node:stream/promises";
import { expect, test } from "vitest";
import { skillLab } from "@/test/skill-lab";
import { list } from "./sizes";

const MEGABYTE = " ".repeat(1_000_000);
const ANSWER = {
  choices: [{ index: 0, message: { role: "assistant", content: "Done." }, finish_reason: "stop" }],
};

const lab = skillLab(({ body }, response) => {
  const megabytes = Number(JSON.parse(body).messages.at(-1).content);
  response.setHeader("content-type", "application/json");
  pipeline([...list(megabytes, () => MEGABYTE), JSON.stringify(ANSWER)], response).catch(() => {});
});

test("a provider's answer stops at 100 MB", async () => {
  await lab.server.connect("model", { type: "model", base_url: lab.upstream.url, model: "any" });
  const statusAt = async (megabytes) => {
    const body = { model: "any", messages: [{ role: "user", content: String(megabytes) }] };
    return (await lab.agent.request("POST", "/chat/completions", { body })).status;
  };
  expect([await statusAt(11), await statusAt(106)]).toEqual([200, 502]);
});
