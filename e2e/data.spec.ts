import { buffer } from "node:stream/consumers";
import type { Page } from "@playwright/test";
import { parse } from "csv-parse/sync";
import { newCallId } from "@/lib/calls/call-id";
import { loadConfig } from "@/lib/platform/config";
import { openPlatform } from "@/lib/platform/open-platform";
import { DAY_MS } from "@/lib/platform/time-range";
import { testEnvironment } from "@/test/platform";
import { expectAccessible } from "./support/accessibility";
import { startSkillyard } from "./support/start-skillyard";
import { expect, test } from "./support/test";
import { signInAsNewViewer } from "./support/viewer";

const FORMULA = '=HYPERLINK("x") 王芳';

function callMade(daysAgo: number, agent: string) {
  const startedAt = new Date(Date.now() - daysAgo * DAY_MS);
  const call = {
    skill: "get_order",
    callerId: "x",
    origin: "live",
    status: "succeeded",
    durationMs: 4.5,
    detail: "{}",
  };
  return { ...call, id: newCallId(startedAt), startedAt, endedAt: startedAt, agent, userId: FORMULA };
}

const oldCalls = Array.from({ length: 60 }, () => callMade(10, "support"));

// The server runs on the real clock, so the old calls are stored before it starts.
async function startWithOldCalls() {
  const { env, cleanUp } = await testEnvironment();
  const platform = await openPlatform(loadConfig(env));
  await platform.db.call.createMany({ data: [...oldCalls, callMade(1, "billing")] });
  await platform.close();
  const skillyard = await startSkillyard({ env });
  return { ...skillyard, close: () => skillyard.close().finally(cleanUp) };
}

test.use({ skillyardOptions: { start: startWithOldCalls } });

test.describe.configure({ mode: "serial" });

async function exportFrom(page: Page, address: string) {
  // A click before the page has come alive would do nothing.
  await page.goto(address, { waitUntil: "networkidle" });
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Export CSV" }).click(),
  ]);
  const bytes = await buffer(await download.createReadStream());
  expect(bytes.toString("hex", 0, 3)).toBe("efbbbf");
  return { name: download.suggestedFilename(), rows: parse(bytes, { bom: true, columns: true }) };
}

test("a paged table exports all that its filters match", async ({ signedInPage: page }) => {
  const { name, rows } = await exportFrom(page, "/calls?agent=support&status=nonsense");
  await expect(page.getByRole("table", { name: "Calls" }).getByRole("row")).toHaveCount(51);
  expect(name).toMatch(/^calls-[\d-]{10}\.csv$/);
  expect(rows).toHaveLength(60);
  expect(rows[0]).toMatchObject({ agent: "support", user_id: `'${FORMULA}`, duration_ms: "4.5" });
  await expectAccessible(page);
});

test("other tables export their columns as raw values", async ({ signedInPage: page, skillyard }) => {
  const body = {
    email: "wang@example.com",
    name: FORMULA,
    role: "viewer",
    password: "a long enough password",
  };
  const user = (await skillyard.api("POST", "/users", { body })).body;
  expect((await exportFrom(page, "/settings/users")).rows).toContainEqual({
    Name: `'${FORMULA}`,
    Email: "wang@example.com",
    Role: "viewer",
    "Last sign-in": "",
    Added: user.created_at,
  });

  const tags = Array.from({ length: 60 }, (_, at) => `tag${at}`);
  for (const at of [0, 15, 30, 45]) {
    const skill = { name: `skill_${at}`, description: "A skill under test.", tags: tags.slice(at, at + 15) };
    await skillyard.api("PUT", `/skills/${skill.name}`, { body: skill });
  }
  const { rows } = await exportFrom(page, "/routing/tags?q=tag");
  expect(rows.map(({ Tag }) => Tag).sort()).toEqual(tags.sort());
  expect((await exportFrom(page, "/skills?tag=tag20")).rows).toMatchObject([{ name: "skill_15" }]);
  expect((await exportFrom(page, "/skills/skill_0/versions")).rows).toMatchObject([{ version: "1.0.0" }]);
});

test("a viewer exports only what a viewer may list, and cannot change retention", async ({
  page,
  skillyard,
}) => {
  expect((await page.request.get("/export/calls")).status()).toBe(401);
  await signInAsNewViewer(page, skillyard);
  expect((await page.request.get("/export/calls")).status()).toBe(200);
  expect((await page.request.get("/export/users")).status()).toBe(403);
  expect((await page.request.get("/export/nothing")).status()).toBe(404);
  await page.goto("/settings/data");
  await expect(page.getByLabel("Days to keep payloads")).toBeDisabled();
});

test("lowering retention says first what would go, and an old link then explains", async ({
  signedInPage: page,
  skillyard,
}) => {
  await page.goto("/settings/data", { waitUntil: "networkidle" });
  const days = page.getByLabel("Days to keep payloads");
  await expect(days).toHaveValue("30");
  await expectAccessible(page);
  await days.fill("0");
  await days.press("Enter");
  await expect(page.getByText("Use a whole number of days from 1 to 3650.")).toBeVisible();

  await days.fill("7");
  await days.press("Enter");
  const dialog = page.getByRole("dialog", { name: "Keep payloads for 7 days?" });
  await expect(dialog.getByRole("listitem")).toHaveText(["Calls 60"]);
  expect((await skillyard.api("GET", "/settings/data")).body.retention_days).toBe(30);
  await dialog.getByRole("button", { name: "Save and delete" }).click();
  await expect(page.getByText("Payloads are kept for 7 days")).toBeVisible();
  await expect
    .poll(async () => (await skillyard.api("GET", "/settings/data")).body.calls_deleted_before)
    .not.toBeNull();

  await page.goto(`/calls/${oldCalls[0].id}`);
  await expect(page.getByRole("heading", { name: "This call is no longer kept" })).toBeVisible();
  await expectAccessible(page);
  await page.goto(`/calls?call=${oldCalls[0].id}`);
  await expect(page.getByText("This call is past the retention period.")).toBeVisible();
  await expect(page.getByRole("table", { name: "Calls" }).getByRole("row")).toHaveCount(2);
});
