import { startUpstream, type Upstream } from "@/test/upstream";
import { expectAccessible } from "./support/accessibility";
import { expect, test } from "./support/test";
import { signInAsNewViewer } from "./support/viewer";

test.describe.configure({ mode: "serial" });

const ORDER = {
  description: "Look up an order.",
  allowed_agents: ["*"],
  input_schema: { id: { type: "integer", required: true } },
  steps: [{ id: "fetch", action: "http", connection: "shop", params: { path: "/{{ input.id }}" } }],
};

let upstream: Upstream;
test.beforeAll(async ({ skillyard: { api } }) => {
  upstream = await startUpstream(({ url }, response) =>
    url.length < 5 ? {} : void response.writeHead(503).end(),
  );
  const publish = async (name, body) => (await api("PUT", `/skills/${name}?channel=stable`, { body })).body;
  await api("PUT", "/connections/shop", { body: { type: "http", base_url: upstream.url } });
  const { version } = await publish("get_order", ORDER);
  await publish("get_order", { ...ORDER, description: "Look up one order." });
  await api("POST", "/skills/get_order/publish", { body: { version } });
  await publish("track_order", { description: "Track an order.", allowed_agents: ["*"], result: 1 });

  const turns = { support: [1, "2", 5001, 5002, "soon"], sales: [3, null] };
  for (const [name, ids] of Object.entries(turns)) {
    const token = (await api("POST", "/agents", { body: { name } })).body.key;
    for (const id of ids) {
      const headers = { "x-conversation-id": `about ${id}` };
      await api("POST", "/search", { token, headers, body: { query: `order ${id}` } });
      const [skill, input] = id === null ? ["track_order", {}] : ["get_order", { id }];
      await api("POST", `/skills/${skill}/call`, { token, headers, body: { input } });
    }
  }
  await expect
    .poll(async () => (await api("GET", "/skills/get_order/activity")).body.offers)
    .toMatchObject({ chosen: 3, chosen_instead: [{ times: 1 }] });
});
test.afterAll(() => upstream.close());

const rowsOf = (page, name) => page.getByRole("table", { name, exact: true }).locator("tbody tr");

test("the list leads to a skill's activity, and its figures to their calls and searches", async ({
  signedInPage: page,
}) => {
  await page.goto("/skills");
  const listed = rowsOf(page, "Skills").filter({ hasText: "get_order" });
  await expect(listed.getByRole("link", { name: "50%" })).toBeVisible();
  await listed.getByRole("link", { name: "6", exact: true }).click();
  await expect(page).toHaveURL("/skills/get_order/activity");

  await expect(page.getByText("Back to 1.0.0").first()).toBeVisible();
  await expect(rowsOf(page, "Releases")).toHaveText([
    /Rolled back/,
    /1\.0\.1 Published/,
    /1\.0\.0 Published/,
  ]);
  await expect(rowsOf(page, "Errors by cause")).toHaveText([/503.*Step fetch/, /Invalid arguments/]);
  await expect(rowsOf(page, "Wrong arguments")).toHaveText([/id Refused/, /id Repaired/]);
  await expect(rowsOf(page, "Slowest steps").locator("[data-column=runs]")).toHaveText(["5"]);
  await expect(rowsOf(page, "Callers").locator("[data-column=calls]")).toHaveText(["5", "1"]);
  await expectAccessible(page);

  await rowsOf(page, "Errors by cause").getByRole("link", { name: "2", exact: true }).click();
  await expect(rowsOf(page, "Calls")).toHaveText([/Upstream/, /Upstream/]);
  await page.goBack();
  await rowsOf(page, "Errors by cause").first().getByRole("link", { name: "Open" }).click();
  await expect(page).toHaveURL(/\/calls\/[\w-]+\?step=fetch$/);
  await expect(page.getByRole("list", { name: "Steps" })).toContainText("503");
  await page.goBack();

  await page.getByRole("link", { name: "Chosen 3 42.9% of offers" }).click();
  await expect(rowsOf(page, "Searches")).toHaveCount(3);
  await page.getByRole("button", { name: "Chosen get_order" }).click();
  await expect(rowsOf(page, "Searches")).toHaveCount(7);
  await page.goBack();
  await rowsOf(page, "Chosen instead").getByRole("link", { name: "1", exact: true }).click();
  await expect(rowsOf(page, "Searches")).toHaveText([/order null/]);
});

test("a viewer narrows it to an agent and a range, which the address keeps", async ({ page, skillyard }) => {
  await signInAsNewViewer(page, skillyard);
  await page.goto("/skills/get_order/activity?from=yesterday");
  await expect(page.getByText("Give a time in ISO 8601")).toBeVisible();
  await page.getByRole("radio", { name: "24 hours" }).click();
  await expect(page).toHaveURL("/skills/get_order/activity?range=24h");
  await expect(page.getByRole("radio", { name: "24 hours" })).toBeChecked();
  await rowsOf(page, "Callers").getByRole("link", { name: "sales" }).click();
  await expect(page).toHaveURL("/skills/get_order/activity?range=24h&agent=sales");

  await page.setViewportSize({ width: 390, height: 800 });
  await page.reload();
  await expect(page.getByRole("combobox", { name: "Agent" })).toHaveValue("sales");
  await expect(page.getByRole("link", { name: "Calls 1 1 succeeded" })).toBeVisible();
  await expect(page.getByText("No call failed in this range.")).toBeVisible();
  await expect(page.getByRole("link", { name: "Chosen 1 50% of offers" })).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  await expectAccessible(page);
});
