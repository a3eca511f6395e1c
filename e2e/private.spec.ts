import { text } from "node:stream/consumers";
import type { Page } from "@playwright/test";
import { type ScriptedModel, startScriptedModel } from "@/test/scripted-model";
import { expectAccessible } from "./support/accessibility";
import { button, press, textbox } from "./support/controls";
import { expect, test } from "./support/test";

const CARD = "4111-2222-3333";
const paying = (receipt: string) => ({
  description: "Pay an invoice by card.",
  allowed_agents: ["*"],
  approval: "none",
  input_schema: { card: { type: "string", "x-sensitive": true }, amount: "integer" },
  files: {
    "main.ts": `export async function run(input, ctx) {
      const file = await ctx.artifact({ name: input.card + ".txt", content: "Paid with " + input.card });
      return { file: file.id, receipt: ${receipt} };
    }`,
  },
});

let model: ScriptedModel;
let pay: () => Promise<{ call_id: string }>;

test.beforeAll(async ({ skillyard }) => {
  model = await startScriptedModel();
  const { key } = (await skillyard.api("POST", "/agents", { body: { name: "teller" } })).body;
  await skillyard.api("PUT", "/connections/model", { body: model.settings });
  await skillyard.api("PUT", "/skills/pay?channel=stable", { body: paying('"Paid"') });
  const body = { input: { card: CARD, amount: 5 } };
  pay = async () => (await skillyard.api("POST", "/skills/pay/call", { token: key, body })).body;
});
test.afterAll(() => model.close());

async function expectRevealed(page: Page) {
  await expect(button(page, "Reveal")).toBeEnabled();
  expect(await page.content()).not.toContain(CARD);
  await expectAccessible(page);
  // The server's HTML shows before React listens to it.
  await expect(async () => {
    await press(page, "Reveal");
    await expect(button(page, "Reveal")).toBeHidden({ timeout: 5_000 });
  }).toPass();
  await expect(page.getByRole("main")).toContainText(CARD);
}

test("a private call and its file are masked until they are revealed", async ({ signedInPage: page }) => {
  await page.goto(`/calls/${(await pay()).call_id}`);
  await expect(page.getByText("A private file")).toBeVisible();
  await expectRevealed(page);
  const downloading = page.waitForEvent("download");
  await press(page, "Download");
  const download = await downloading;
  expect([download.suggestedFilename(), await text(await download.createReadStream())]).toEqual([
    `${CARD}.txt`,
    `Paid with ${CARD}`,
  ]);
});

test("so is a playground conversation that holds one", async ({ signedInPage: page }) => {
  model.script({ calls: [{ name: "pay", arguments: { card: CARD } }] }, `I have paid with ${CARD}.`);
  await page.goto("/playground?agent=teller");
  await expect(async () => {
    await textbox(page, "Message").clear();
    await textbox(page, "Message").fill(`Pay with ${CARD}`);
    await expect(button(page, "Send")).toBeEnabled({ timeout: 1_000 });
  }).toPass();
  await press(page, "Send");
  await expect(page.getByText("Private conversation")).toBeVisible();
  await page.reload();
  await expectRevealed(page);
});

test("so are a rollout's samples of one", async ({ signedInPage: page, skillyard }) => {
  await skillyard.api("PUT", "/skills/pay?channel=staging", { body: paying("input.card") });
  await skillyard.api("PUT", "/skills/pay/rollout", { body: { share: 1 } });
  await pay();
  await expect
    .poll(async () => (await skillyard.api("GET", "/skills/pay/rollout")).body.differences, {
      timeout: 45_000,
    })
    .not.toEqual([]);
  await page.goto("/releases/pay");
  await expectRevealed(page);
});
