import { HEALTH_TABS } from "@/components/shell/navigation";
import { expectAccessible } from "./support/accessibility";
import { button, confirm, press } from "./support/controls";
import { ADMIN, expect, test } from "./support/test";

test.use({ skillyardOptions: { admin: false } });

/** Each page, and something on it that only the sample workspace can have put there. */
const PAGES: Record<string, (string | RegExp)[]> = {
  "/": ["sample_track_parcel"],
  "/skills": ["sample_order_status"],
  "/skills/sample_order_status/versions": ["1.1.0"],
  "/skills/sample_track_parcel/activity": ["ask_carrier", "sample_support"],
  "/skills/sample_order_status/quality": [/Trigger robustness/i],
  "/health/zombies": ["sample_export_ledger", "sample_office_holidays", "sample_order_lookup"],
  "/health/overlap": ["sample_find_product", "sample_search_products"],
  "/health/demand": [/gift card/i, /address/, /leaves/i],
  "/health/quality": ["sample_check_stock"],
  "/playground": ["sample_back_office"],
  "/releases": ["sample_delivery_quote"],
  "/releases/sample_check_discount": [/Rejected/],
  "/releases/sample_order_status": [/Promoted/],
  "/routing/searches": [/parcel/],
  "/routing/learned": [/sample_\w+/],
  "/routing/tags": ["delivery"],
  "/agents": ["sample_support", "sample_sales", "sample_back_office"],
  "/connections": ["sample_shop_db", "sample_shop_mail"],
  "/calls": ["sample_track_parcel"],
  "/approvals": ["sample_refund_order"],
  "/outbox": [/Your refund for order/],
  "/audit": ["sample operator"],
};

test("the sample workspace fills every page, and one action removes it", async ({ page, skillyard }) => {
  test.setTimeout(600_000);
  const banner = page.getByRole("region", { name: "Sample workspace" });
  const main = page.getByRole("main");

  await test.step("it is offered at set-up, and shows its progress", async () => {
    await page.goto(skillyard.stdout().match(/http\S+\/setup\?token=\w+/)[0]);
    await page.getByLabel("Email").fill(ADMIN.email);
    await page.getByLabel("Password").fill(ADMIN.password);
    await page.getByLabel("Add a sample workspace").check();
    await press(page, "Create admin");
    await page.waitForURL("/", { timeout: 120_000 });
    await expect(banner.getByRole("progressbar")).toBeVisible();
    await expectAccessible(page);
    await expect(banner.getByText("Sample data", { exact: true })).toBeVisible({ timeout: 300_000 });
    await expect(main).toContainText("sample_track_parcel");
    await expectAccessible(page);
  });

  await test.step("none of it counts as the newcomer's progress", async () => {
    await press(banner, "Set up your own");
    await expect(page.getByRole("dialog").getByRole("img", { name: "To do" })).toHaveCount(5);
    await page.keyboard.press("Escape");
  });

  expect(Object.keys(PAGES)).toEqual(expect.arrayContaining(HEALTH_TABS.map(({ href }) => href)));
  for (const [path, texts] of Object.entries(PAGES)) {
    await test.step(path, () =>
      // Scores and studies of searches are made in the background.
      expect(async () => {
        await page.goto(path);
        for (const text of texts) await expect(main).toContainText(text, { timeout: 3_000 });
      }).toPass({ timeout: 60_000 }),
    );
  }

  await test.step("remove it, from one of its own pages", async () => {
    await page.goto("/agents/sample_support");
    await press(banner, "Remove sample data");
    await confirm(page, "Remove");
    await expect(page.getByRole("heading", { name: "Get started" })).toBeVisible();
    await expect(banner).toBeHidden();
    for (const list of ["/skills", "/agents", "/connections", "/calls", "/outbox"]) {
      expect((await skillyard.api("GET", list)).body.items, list).toEqual([]);
    }
  });

  await test.step("the overview offers it again", async () => {
    await press(page, "Add a sample workspace");
    await expect(banner.getByRole("progressbar")).toBeVisible();
    await expect(button(page, "Add a sample workspace")).toBeHidden();
  });
});
