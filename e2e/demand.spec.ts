import { expectAccessible } from "./support/accessibility";
import { button, link, press, save, textbox } from "./support/controls";
import { expect, test } from "./support/test";
import { signInAsNewViewer } from "./support/viewer";

async function publish(skillyard, name, description, fields = {}) {
  const body = { description, allowed_agents: ["*"], result: "done", ...fields };
  const saved = await skillyard.api("PUT", `/skills/${name}?channel=stable`, { body });
  expect(saved.status, JSON.stringify(saved.body)).toBeLessThan(300);
}

async function searchAs(skillyard, name, queries) {
  const { key: token } = (await skillyard.api("POST", "/agents", { body: { name } })).body;
  for (const query of queries) await skillyard.api("POST", "/search", { token, body: { query } });
}

/** A time gains its title in the browser, which shows that the page has come alive. */
async function open(page, address) {
  await page.goto(address);
  await expect(page.locator("time[title]").last()).toBeVisible();
}

const row = (page, name) => page.getByRole("row", { name });

test("a skill is drafted from unmet demand, and once it is published the demand is met", async ({
  signedInPage: page,
  skillyard,
}) => {
  const [FIRST, SECOND, PRIVATE] = [
    "Renew my parking permit",
    "The parking permit expired, renew it",
    "Parking permit for plate AB12",
  ];
  await searchAs(skillyard, "desk", [FIRST, FIRST, SECOND, PRIVATE, "Water the ferns"]);

  await open(page, "/health/demand");
  const groups = page.getByRole("table", { name: "Unmet demand" }).locator("tbody tr");
  await expect(groups).toHaveText([/Renew my parking permit.*No skill fits.*desk4/, /Water the ferns/]);
  await expect(page.getByText(/Based on 5 unmet searches/)).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: FIRST }).click();
  await page.getByRole("checkbox", { name: `Select ${PRIVATE}` }).uncheck();
  await expectAccessible(page);
  await link(page, "Draft a skill from these").click();

  await expect(page.getByText(/Drafted from 2 unmet requests/)).toBeVisible();
  await expect(textbox(page, "Name")).toHaveValue("renew_parking_permit");
  await expect(textbox(page, "Description")).toHaveValue(
    `Use for requests such as “${FIRST}” or “${SECOND}”.`,
  );
  await expect(page.getByText(/^\d+ tokens$/)).toBeVisible();
  await save(page, "Save draft");
  await page.waitForURL(/skills\/renew_parking_permit/);

  const saved = (await skillyard.api("GET", "/skills/renew_parking_permit?channel=draft")).body;
  expect(saved.trigger.examples).toEqual([FIRST, SECOND]);
  await publish(skillyard, saved.name, saved.description, { trigger: saved.trigger });
  await open(page, "/health/demand");
  await expect(groups).toHaveText([/Water the ferns/]);
});

test("demand that access blocks names the skill, and a dismissal is undone", async ({
  signedInPage: page,
  skillyard,
}) => {
  await publish(skillyard, "payslip", "Fetches a payslip.", { allowed_agents: [] });
  await searchAs(skillyard, "helpline", ["Last payslip"]);

  await open(page, "/health/demand?agent=helpline");
  await expect(row(page, "Last payslip")).toContainText("Not granted");
  await page.getByRole("link", { name: "Last payslip" }).click();
  await expect(page.getByRole("dialog")).toContainText("it is not granted to helpline");
  await press(page, "Dismiss");
  await expect(page.getByText("No groups match")).toBeVisible();
  await press(page, "Undo");
  await page.getByRole("link", { name: "Last payslip" }).click();

  await press(page, "Dismiss");
  await expect(page.getByText("No groups match")).toBeVisible();
  await page.getByLabel("Show", { exact: true }).selectOption("dismissed");
  await page.getByRole("link", { name: "Last payslip" }).click();
  await press(page, "Bring back");
  await expect(button(page, "Dismiss")).toBeVisible();
  await link(page, "Review its access").click();
  await expect(page.getByRole("tab", { name: "Access", selected: true })).toBeVisible();
});

test("a pair shows its contested requests, and leads to the next moves", async ({
  signedInPage: page,
  skillyard,
}) => {
  await publish(skillyard, "track_parcel", "Track a parcel.");
  await publish(skillyard, "trace_parcel", "Trace a parcel.");
  await searchAs(skillyard, "shop", ["Where is my parcel?"]);

  await open(page, "/health/overlap");
  await page.getByRole("link", { name: "trace_parcel and track_parcel" }).click();
  await expect(row(page.getByRole("dialog"), "Where is my parcel?")).toContainText(
    /1 search by shop.*trace_parcel/,
  );
  await expectAccessible(page);
  const card = page.getByRole("region", { name: "trace_parcel" });
  await expect(link(card, "Merge into the other")).toHaveAttribute(
    "href",
    "/health/zombies?merge=trace_parcel&into=track_parcel",
  );
  await link(card, "Edit “Not for”").click();
  await expect(
    page.getByRole("tabpanel", { name: "General" }).getByText("Not for", { exact: true }),
  ).toBeVisible();
  await page.goBack();
  await link(page, "Try in Routing").click();
  await expect(page.getByRole("list", { name: "Ranking" })).toContainText("track_parcel");
});

test("a viewer reads the demand, and is told why they cannot act on it", async ({ page, skillyard }) => {
  await searchAs(skillyard, "kiosk", ["Sharpen my skates"]);
  await signInAsNewViewer(page, skillyard);
  await open(page, "/health/demand?agent=kiosk");
  await page.getByRole("link", { name: "Sharpen my skates" }).click();
  for (const name of ["Dismiss", "Draft a skill from these"])
    await expect(button(page, name)).toHaveAccessibleDescription(/Only an operator/);
});
