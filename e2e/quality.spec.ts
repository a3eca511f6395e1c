import { text } from "node:stream/consumers";
import { startUpstream } from "@/test/upstream";
import { expectAccessible } from "./support/accessibility";
import { expect, test } from "./support/test";

test("the worst skill is found, its evidence read, and its fix followed", async ({
  signedInPage: page,
  skillyard,
}) => {
  const upstream = await startUpstream(({ url }, response) =>
    url.includes("lost") ? void response.writeHead(503).end() : { state: "on its way" },
  );
  const publish = async (name, fields) => {
    const body = { allowed_agents: ["*"], ...fields };
    const saved = await skillyard.api("PUT", `/skills/${name}?channel=stable`, { body });
    expect(saved.status, JSON.stringify(saved.body)).toBeLessThan(300);
  };
  await skillyard.api("PUT", "/connections/courier", { body: { type: "http", base_url: upstream.url } });
  const step = { id: "ask", action: "http", connection: "courier", params: { path: "/{{ input.code }}" } };
  const tracker = {
    description: "Track a parcel with the courier.",
    input_schema: { code: "string" },
    trigger: { examples: ["Where is my parcel?", "Has the courier come?", "Is my money on its way back?"] },
    steps: [step],
    tests: [{ name: "finds a parcel", input: { code: "A1" } }],
  };
  await publish("refund_order", { description: "Give back the money for an order.", result: "done" });
  await publish("track_parcel", tracker);
  const { key: token } = (await skillyard.api("POST", "/agents", { body: { name: "shop" } })).body;
  for (const code of ["lost", "A1", "A2"])
    await skillyard.api("POST", "/skills/track_parcel/call", { token, body: { input: { code } } });

  // Nobody has opened either skill, so these scores come from the background.
  await page.goto("/health/quality");
  const rows = page.getByRole("table", { name: "Quality" }).locator("tbody tr");
  await expect(rows).toHaveText([/track_parcel.*timeout of its own/, /refund_order.*Not enough data/], {
    timeout: 90_000,
  });
  await expect(page.getByText("The rest follow in the background")).toBeHidden();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Skill", exact: true }).click();
  await expect(rows).toHaveText([/refund_order/, /track_parcel/]);
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export CSV" }).click();
  expect(await text(await (await download).createReadStream())).toMatch(/refund_order[\s\S]*track_parcel/);

  await page.getByRole("link", { name: "track_parcel" }).click();
  await expect(page.locator("#trigger")).toContainText("100 × 2 ÷ 3 = 67");
  await expect(page.getByRole("row", { name: /my money/ })).toContainText("refund_order wins");
  const correctness = page.locator("#correctness");
  await expect(correctness).toContainText("It takes one test that has run, or 10 judged live calls");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Run tests" }).click();
  await expect(correctness).toContainText("100 × (0.79 × 1 ÷ 1 + 0.21 × 2 ÷ 3) = 93");

  await page.getByRole("link", { name: "Go there" }).click();
  await expect(page.getByRole("tab", { name: /Steps/ })).toHaveAttribute("aria-selected", "true");
  await publish("track_parcel", { ...tracker, steps: [{ ...step, timeout_ms: 20_000, retry: 1 }] });
  await page.getByRole("link", { name: "Quality", exact: true }).click();
  await expect(page.locator("#recoverability")).toContainText("100 × (0.93 × 2 ÷ 3 + 0.07 × 0 ÷ 1) = 62");

  await page.getByRole("link", { name: "1 upstream" }).click();
  await expect(page.getByRole("row", { name: /track_parcel/ })).toHaveCount(1);
  await upstream.close();
});
