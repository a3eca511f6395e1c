import { startUpstream, type Upstream } from "@/test/upstream";
import { expectAccessible } from "./support/accessibility";
import { button, combobox, confirm, link, press, save, textbox } from "./support/controls";
import { openEditor } from "./support/editor";
import { expect, test } from "./support/test";
import { signInAsNewViewer } from "./support/viewer";

const SLOWLY = { timeout: 60_000 };

let upstream: Upstream;
let key: string;

test.beforeAll(async ({ skillyard }) => {
  upstream = await startUpstream(({ url }, response) => {
    const [, service, n] = url.split("/");
    if (service === "flaky" && Number(n) % 5 === 0) response.statusCode = 404;
    return { price: Number(n) * 2 };
  });
  await skillyard.api("PUT", "/connections/shop", { body: { type: "http", base_url: upstream.url } });
  key = (await skillyard.api("POST", "/agents", { body: { name: "support" } })).body.key;
});
test.beforeEach(() => {
  upstream.received.length = 0;
});
test.afterAll(() => upstream.close());

/** Reads a price, places one order, and answers with the time. */
function ordering({ service = "prices", result = {}, ...fields } = {}) {
  const price = "{{ steps.price.body.price }}";
  const step = (id, params) => ({ id, action: "http", connection: "shop", params });
  return {
    description: "Place an order.",
    allowed_agents: ["*"],
    approval: "none",
    input_schema: { n: { type: "integer" } },
    steps: [
      step("price", { method: "GET", path: `/${service}/{{ input.n }}` }),
      step("order", { method: "POST", path: "/orders/{{ input.n }}", body: { price } }),
    ],
    result: { price, item: "绿茶", at: "{{ Date.now() }}", ...result },
    ...fields,
  };
}

async function put(skillyard, path, body) {
  const answer = await skillyard.api("PUT", `/skills/${path}`, { body });
  expect(answer.status, JSON.stringify(answer.body)).toBe(200);
}

async function call(skillyard, name, input) {
  const options = { token: key, body: { input }, headers: { "x-user-id": `user-${input.n}` } };
  return (await skillyard.api("POST", `/skills/${name}/call`, options)).body;
}

async function traffic(skillyard, name, count, from = 0) {
  for (let n = from; n < from + count; n++)
    expect((await call(skillyard, name, { n })).status).toBe("succeeded");
}

function expectOneWriteEach(calls) {
  const orders = upstream.to("/orders").map(({ url }) => url);
  expect([orders.length, new Set(orders).size]).toEqual([calls, calls]);
}

const figure = (page, name) => page.getByRole("figure", { name });
const tableRow = (page, table, text) =>
  page.getByRole("table", { name: table }).getByRole("row").filter({ hasText: text });

test("a changed value waits for a person, is promoted once accepted, and can be rolled back", async ({
  signedInPage: page,
  skillyard,
}) => {
  test.slow();
  await page.goto("/");
  await link(page, "Releases").click();
  await expect(page.getByText("Nothing is in staging")).toBeVisible();
  await expectAccessible(page);

  await put(skillyard, "order?channel=stable", ordering());
  await put(
    skillyard,
    "order",
    ordering({ result: { price: "{{ steps.price.body.price + 1 }}", note: "new" } }),
  );
  await openEditor(page, "/skills/order");
  await textbox(page, "Description").fill("Place an order for tea. 订购茶叶。");
  await press(page, "Stage");
  await expect(page.getByText("No recent call is recorded")).toBeVisible();
  await confirm(page, "Stage");
  await expect(textbox(page, "Description")).toHaveValue(/for tea/);
  await link(page, "Rollout of 1.0.2").click();
  await expect(page.getByText("0 of about 331 clean pairs, and 72 more hours")).toBeVisible();
  await expectAccessible(page);

  await textbox(page, "Margin (%)").fill("lots");
  await press(page, "Save settings");
  await expect(page.getByText("Use a number from 0.1 to 50.")).toBeVisible();
  await textbox(page, "Margin (%)").fill("50%");
  await textbox(page, "Minimum time (hours)").fill("0");
  await press(page, "Save settings");
  await expect(page.getByText("Settings saved")).toBeVisible();

  await traffic(skillyard, "order", 45);
  await expect(page.getByText("of 45 calls compared")).toBeVisible(SLOWLY);
  await expect(page.getByText("It is waiting for a person")).toBeVisible();
  await expect(figure(page, "Staging 1.0.2: output")).toContainText('"note": "new"');
  await expect(figure(page, "Stable 1.0.0: writes, really sent")).toContainText("/orders/");
  await expect(figure(page, "Staging 1.0.2: writes, captured and never sent")).toContainText("/orders/");
  await expect(page.getByRole("list", { name: "Differences" })).not.toContainText("output.at");
  await expectAccessible(page);

  await link(page, "Overview").click();
  await expect(page.getByText("1 release is waiting for a person")).toBeVisible();
  await link(page, "Review").click();
  await press(page, "Ignore field: output.price");
  await press(page, "Undo: ignoring output.price");
  await expect(button(page, "Accept: output.price")).toBeVisible();
  await press(page, "Ignore field: output.note (added)");
  await press(page, "Accept: output.price");
  await expect(page.getByText("1.0.2 became stable")).toBeVisible();
  expect((await call(skillyard, "order", { n: 100 })).output.price).toBe(201);
  await expect(page.getByText("of 1 call compared")).toBeVisible(SLOWLY);
  await expectAccessible(page);
  await page.getByRole("radio", { name: "Before promotion" }).click();
  await expect(tableRow(page, "Side by side", "Agreement")).toContainText("100% of 45 calls");

  await save(page, "Roll back");
  await expect(page.getByText("1.0.2 was rolled back to 1.0.0")).toBeVisible();
  expect((await call(skillyard, "order", { n: 101 })).output.price).toBe(202);
  expectOneWriteEach(47);
  await page.goto("/audit");
  await expect(
    link(page, "order").and(page.locator('[href^="/releases/order?version=1.0.2&id="]')).first(),
  ).toBeVisible();
});

test("a version that fails one call in five is rejected, and its failures can be read", async ({
  signedInPage: page,
  skillyard,
}) => {
  await put(skillyard, "flaky?channel=stable", ordering());
  await put(skillyard, "flaky?channel=staging", ordering({ service: "flaky" }));
  const keys = ["read GET shop /flaky/{} (added)"];
  await skillyard.api("POST", "/skills/flaky/rollout/rulings", { body: { ruling: "accept", keys } });
  await page.goto("/releases");
  await expect(tableRow(page, "Under way", "flaky")).toContainText("clean pairs");
  await traffic(skillyard, "flaky", 60);
  await expect(tableRow(page, "History", "flaky")).toContainText(/Rejected.*It failed/, SLOWLY);
  await tableRow(page, "History", "flaky").getByRole("link").click();
  await expect(figure(page, "New 1.0.1: output")).toContainText("404");
  await expectAccessible(page);
  await link(page, "Open the live call").click();
  await expect(page).toHaveURL(/\/calls\/[\da-f-]{36}$/);
  expectOneWriteEach(60);
});

test("a stricter version names the agents it would refuse, and recorded calls are replayed on it", async ({
  signedInPage: page,
  skillyard,
}) => {
  await put(skillyard, "strict?channel=stable", ordering());
  await traffic(skillyard, "strict", 12);
  const stricter = ordering({ input_schema: { n: { type: "integer", maximum: 9 } } });
  await put(skillyard, "strict", stricter);
  const checked = async () =>
    (await skillyard.api("POST", "/skills/strict/refusals", { body: { document: stricter } })).body.checked;
  await expect.poll(checked).toBe(12);

  await page.goto("/skills/strict/versions");
  await press(page, "Stage 1.0.1");
  await expect(page.getByText("would refuse 2 of 12 recent calls")).toBeVisible();
  await expect(page.getByRole("list", { name: "Agents that would be refused" })).toContainText(
    "support: 2 calls",
  );
  await expectAccessible(page);
  await confirm(page, "Stage anyway");
  await link(page, "Review 1.0.1").click();
  await expect(tableRow(page, "Side by side", "Success rate")).toContainText(/100%\s*83.3%/, SLOWLY);
  expectOneWriteEach(12);

  const concerns = page.getByRole("list", { name: "Concerns" });
  await concerns.getByRole("button", { name: /^Accept: It may refuse calls/ }).click();
  await expect(concerns).toContainText("Accepted");
  await press(page, "Promote");
  await expect(page.getByText("1.0.0 now runs in its shadow")).toBeVisible();
});

test("a quiet skill's page says what its recorded calls rule out, unless a fix was fitted to them", async ({
  signedInPage: page,
  skillyard,
}) => {
  const wrongAt = (n) =>
    ordering({ result: { price: `{{ input.n === ${n} ? 0 : steps.price.body.price }}` } });
  await put(skillyard, "quiet?channel=stable", ordering());
  await traffic(skillyard, "quiet", 30);
  await put(skillyard, "quiet?channel=staging", wrongAt(7));
  await page.goto("/releases/quiet");
  await expect(page.getByText("of 30 calls compared")).toBeVisible(SLOWLY);

  await put(skillyard, "quiet?channel=staging", wrongAt(700));
  await page.goto("/releases/quiet");
  await expect(page.getByText("Compared, but not counted: 30 reused calls.")).toBeVisible(SLOWLY);
  await expect(page.getByText(/No new failure showed on \d+ made-up inputs/)).toBeVisible(SLOWLY);
  await expect(page.getByText("not worse by more than")).toBeHidden();
  await press(page, "Count them: reused calls");
  await expect(page.getByText("So far, it is not worse by more than 24.2 points.")).toBeVisible();
  await expect(page.getByText("Verdict due")).toBeVisible();
  await expectAccessible(page);
  expectOneWriteEach(30);
});

test("an A/B test counts both versions' calls, and only an operator ends it", async ({
  signedInPage: page,
  skillyard,
}) => {
  await put(skillyard, "worded?channel=stable", ordering());
  await openEditor(page, "/skills/worded");
  await textbox(page, "Description").fill("Buy something from the shop.");
  await press(page, "Stage");
  await confirm(page, "Stage");
  await link(page, "Rollout of 1.0.1").click();
  await combobox(page, "Mode").selectOption("A/B test");
  await textbox(page, "Share of users (%)").fill("100");
  await press(page, "Save settings");
  await expect(page.getByText("Settings saved")).toBeVisible();
  await traffic(skillyard, "worded", 3);
  await expect(tableRow(page, "Side by side", /^Called/).getByRole("cell")).toHaveText(["0", "3"], SLOWLY);
  await link(page.getByRole("navigation", { name: "Breadcrumb" }), "Releases").click();
  await expect(tableRow(page, "Under way", "worded")).toContainText("A/B test");
  await expectAccessible(page);

  await page.goto("/releases/worded");
  await press(page, "Reject");
  await expect(page.getByText("1.0.1 was rejected")).toBeVisible();
  await put(skillyard, "worded?channel=staging", ordering({ description: "Buy it." }));
  await page.goto("about:blank");
  await page.context().clearCookies();
  await signInAsNewViewer(page, skillyard);
  await page.goto("/releases/worded");
  for (const name of ["Promote", "Reject", "Replay", "Save settings"])
    await expect(button(page, name)).toBeDisabled();
});

test("a deprecated skill sends its calls to its successor, until that is undone", async ({
  signedInPage: page,
  skillyard,
}) => {
  const old = ordering({ input_schema: { id: { type: "integer" } }, steps: [] });
  await put(skillyard, "buy?channel=stable", { ...old, result: { cost: 0 } });
  await put(skillyard, "buy_v2?channel=stable", ordering({ description: "Buy by number." }));
  await page.goto("/skills/buy/versions");
  await press(page, "Deprecate");
  await combobox(page, "Successor").fill("buy_v2");
  await expect(page.getByText("Buy by number.")).toBeVisible();
  await page.getByRole("switch", { name: "Map the input" }).click();
  await page.getByRole("switch", { name: "Map the output" }).click();
  await expect(textbox(page, "Name of input field 1")).toHaveValue("n");
  await combobox(page, "Value of input field 1").fill("{{ input.nope }}");
  await combobox(page, "Value of output field 1").fill("{{ steps.successor.price }}");
  await press(page.getByRole("dialog"), "Deprecate");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("nope");
  await expectAccessible(page);
  await combobox(page, "Value of input field 1").fill("{{ input.id }}");
  await confirm(page, "Deprecate");

  await expect(page.getByText("Deprecated in favour of buy_v2")).toBeVisible();
  expect((await call(skillyard, "buy", { id: 4 })).output).toEqual({ cost: 8 });
  await expect(async () => {
    await page.reload();
    await expect(page.getByRole("list", { name: "Who still calls it" })).toContainText("support", {
      timeout: 3_000,
    });
  }).toPass();
  await expectAccessible(page);
  await press(page, "Undo deprecation");
  await expect(page.getByText("Deprecated in favour of")).toBeHidden();
  expect((await call(skillyard, "buy", { id: 5 })).output).toEqual({ cost: 0 });
  expectOneWriteEach(1);
});
