import { type ScriptedModel, startScriptedModel } from "@/test/scripted-model";
import { expectAccessible } from "./support/accessibility";
import { confirm, dialogField, link, openTab, press, textbox } from "./support/controls";
import { expect, test } from "./support/test";

let model: ScriptedModel;

test.beforeAll(async () => {
  model = await startScriptedModel();
  model.always("It has shipped.");
});

test.afterAll(() => model?.close());

test("an operator sets a budget and a price, and sees the budget spent", async ({
  signedInPage: page,
  skillyard,
}) => {
  await skillyard.api("PUT", "/connections/model", { body: model.settings });
  await skillyard.api("PUT", "/skills/get_order?channel=stable", {
    body: { description: "Look up where an order is.", allowed_agents: ["*"], result: "shipped" },
  });
  const { key } = (await skillyard.api("POST", "/agents", { body: { name: "support" } })).body;
  const chat = async () => {
    const answer = await page.request.post("/api/v1/chat/completions", {
      headers: { authorization: `Bearer ${key}`, "x-user-id": "<b>ada</b>" },
      data: { model: "any", messages: [{ role: "user", content: "Where is my order?" }] },
    });
    return answer.status();
  };

  await page.goto("/agents/support");
  await openTab(page, "Settings");
  await textbox(page, "Budget a day").fill("a lot");
  await press(page, "Save settings");
  await expect(textbox(page, "Budget a day")).toHaveAttribute("aria-invalid", "true");
  await textbox(page, "Budget a day").fill("0.25");
  await press(page, "Save settings");
  await expect(page.getByText('The model "scripted" has no price')).toBeVisible();

  expect(await chat()).toBe(200);
  await page.goto("/usage?agent=support");
  const totals = page.getByRole("region", { name: "Totals" });
  await expect(totals).toContainText("Unknown");

  await link(page.getByRole("main"), "Connections").click();
  await link(page, "model").click();
  await dialogField(page, "Input price").fill("1000");
  await press(page, "Save connection");
  await expect(dialogField(page, "Output price")).toHaveAttribute("aria-invalid", "true");
  await dialogField(page, "Output price").fill("3000");
  await confirm(page, "Save connection");
  expect([await chat(), await chat(), await chat()]).toEqual([200, 200, 429]);

  await page.goto("/usage");
  await expect(totals).toContainText("At least 0.26");
  await expect(page.getByText("Spent", { exact: true })).toBeVisible();
  await expect(page.getByRole("table", { name: "Cost of definitions" })).toContainText("get_order");
  await page.getByRole("radio", { name: "User" }).click();
  await expect(page.getByRole("table", { name: "Usage by user" })).toContainText("<b>ada</b>");
  await expectAccessible(page);

  await page.getByRole("toolbar", { name: "Tokens over time" }).getByRole("button").first().click();
  await expect(page.getByText("No model was asked in this range")).toBeVisible();
});
