import { startUpstream, type Upstream } from "@/test/upstream";
import { expectAccessible } from "./support/accessibility";
import { press } from "./support/controls";
import { expect, test } from "./support/test";

let upstream: Upstream;
let key: string;

test.beforeAll(async ({ skillyard }) => {
  upstream = await startUpstream(() => ({ ok: true }));
  await skillyard.api("PUT", "/connections/shop", { body: { type: "http", base_url: upstream.url } });
  key = (await skillyard.api("POST", "/agents", { body: { name: "support" } })).body.key;
});
test.afterAll(() => upstream.close());

const asking = (id, params, more = {}) => ({ id, action: "http", connection: "shop", params, ...more });

/** Stages a version that would pass on 16 clean pairs, sends 20 calls, and opens its page. */
async function tryOut(page, skillyard, name, stable, staged) {
  const put = (path, body) => skillyard.api("PUT", `/skills/${name}${path}`, { body });
  const shared = { description: "Refund an order.", allowed_agents: ["*"], approval: "none", result: "done" };
  await put("?channel=stable", { ...shared, ...stable });
  await put("?channel=staging", { ...shared, ...staged });
  await put("/rollout", { min_hours: 0, margin: 0.5 });
  for (let n = 1; n <= 20; n++)
    await skillyard.api("POST", `/skills/${name}/call`, { token: key, body: { input: { amount: n * 30 } } });
  const pairs = async () => (await skillyard.api("GET", `/skills/${name}/rollout`)).body.pairs;
  await expect.poll(pairs, { timeout: 60_000 }).toBe(20);
  await page.goto(`/releases/${name}`);
  await expect(page.getByText("It is waiting for a person")).toBeVisible();
}

test("a looser guard says what it did, shows both answers, and passes once a person accepts that", async ({
  signedInPage: page,
  skillyard,
}) => {
  const refunding = (limit) => ({
    steps: [
      { id: "check", action: "assert", params: { that: `input.amount <= ${limit}`, message: "Too much." } },
      asking("pay", { method: "POST", path: "/refunds", body: "{{ input }}" }, { depends_on: ["check"] }),
    ],
  });
  await tryOut(page, skillyard, "refund", refunding(500), refunding(5_000));
  await expect(page.getByText("It does what the old version refused (Too much.), in 4 calls.")).toBeVisible();
  await expect(page.getByRole("figure", { name: "Stable 1.0.0: output" })).toContainText("Too much.");
  await expect(page.getByRole("figure", { name: /^Staging 1.0.1: writes/ })).toContainText("600");
  await expect(page.getByRole("row", { name: /^Refused/ }).getByRole("cell")).toHaveText(["20%", "0%"]);
  await expectAccessible(page);

  await press(page, "Accept: refusal: Too much. (removed)");
  await expect(page.getByText("refused (Too much.), in")).toBeHidden();
  await expect(page.getByText("It is waiting for a person")).toBeVisible();
  await press(page, "Accept: write POST shop /refunds (reached)");
  await expect(page.getByText("1.0.1 became stable")).toBeVisible();
  expect(upstream.to("/refunds")).toHaveLength(16);
});

test("a new read is shown, and is not sent", async ({ signedInPage: page, skillyard }) => {
  const reading = (place) => ({ steps: [asking("a", { path: `/${place}/{{ input.amount }}` })] });
  await tryOut(page, skillyard, "status", reading("orders"), reading("cancel-order"));
  await expect(page.getByText("has no step for (GET shop /cancel-order/{}), in 20 calls.")).toBeVisible();
  await expect(page.getByRole("figure", { name: "Staging 1.0.1: read that waits" })).toContainText(
    "/cancel-order/600",
  );
  expect(upstream.to("/cancel-order")).toEqual([]);
});
