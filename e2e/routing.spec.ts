import { expectAccessible } from "./support/accessibility";
import { expect, test } from "./support/test";
import { signInAsNewViewer } from "./support/viewer";

const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const textbox = (scope, name) => scope.getByRole("textbox", { name, exact: true });
const items = (scope, name) => scope.getByRole("list", { name, exact: true }).locator("> li");

async function put(skillyard, name, description, fields = {}, channel = "stable") {
  const body = { description, allowed_agents: ["*"], result: "done", ...fields };
  const saved = await skillyard.api("PUT", `/skills/${name}?channel=${channel}`, { body });
  expect(saved.status, JSON.stringify(saved.body)).toBeLessThan(300);
}

async function createAgent(skillyard, name, roles = []) {
  const { key: token } = (await skillyard.api("POST", "/agents", { body: { name, roles } })).body;
  const post = async (path, body) => (await skillyard.api("POST", path, { token, body })).body;
  return { post, first: async (query) => (await post("/search", { query })).results[0]?.name };
}

/** Waits until the page answers to clicks. */
async function open(page, address) {
  await page.goto(address, { waitUntil: "networkidle" });
}

async function confirm(page, label) {
  await button(page.getByRole("dialog"), label).click();
  await expect(page.getByRole("dialog")).toBeHidden();
}

test("a misrouted request is found, fixed with the preview's help, and published", async ({
  signedInPage: page,
  skillyard,
}) => {
  const MISROUTED = "The parcel arrived broken";
  const INNOCENT = "Has the courier come";
  await put(skillyard, "track_parcel", "Track a parcel, and say which courier has it.");
  await put(skillyard, "refund_order", "Give back the money paid for an order.");
  const shop = await createAgent(skillyard, "shop");
  expect([await shop.first(MISROUTED), await shop.first(INNOCENT)]).toEqual(["track_parcel", "track_parcel"]);

  await open(page, "/routing/searches");
  await expect(page.getByRole("row", { name: MISROUTED })).toContainText("track_parcel");
  await expectAccessible(page);
  await page.getByRole("link", { name: MISROUTED }).click();
  await expect(items(page, "Ranking")).toHaveText([/track_parcel.*Words: parcel/]);
  await expect(page.getByLabel("Agent", { exact: true })).toHaveValue("shop");
  await expect(page.getByText("Search matches words only")).toBeVisible();
  await expectAccessible(page);

  await button(page, "Add to another skill").click();
  await page.getByLabel("Find a skill").fill("refund");
  await expect(items(page, "Skills")).toHaveCount(1);
  await expectAccessible(page);
  await button(page, "Add as example of refund_order").click();
  await expect(textbox(page, "Sample requests, line 1")).toHaveValue(MISROUTED);
  await expect(items(page, "Gains")).toHaveText([new RegExp(`${MISROUTED}from track_parcel`)]);
  await expect(items(page, "Gains")).toBeInViewport();
  expect(await shop.first(MISROUTED)).toBe("track_parcel");

  await textbox(page, "Phrases").fill("courier");
  await page.keyboard.press("Enter");
  await expect(items(page, "Gains").filter({ hasText: INNOCENT })).toContainText("from track_parcel");
  await expectAccessible(page);
  await button(page, "Remove courier").click();
  await expect(items(page, "Gains")).toHaveText([new RegExp(MISROUTED)]);

  await button(page, "Publish").click();
  await confirm(page, "Publish");
  expect([await shop.first(MISROUTED), await shop.first(INNOCENT)]).toEqual(["refund_order", "track_parcel"]);
});

test("the ranking says what access hid, and follows the user's roles", async ({
  signedInPage: page,
  skillyard,
}) => {
  await put(skillyard, "read_salary", "查询员工的工资。", { allowed_roles: ["hr"] });
  await put(skillyard, "pay_salary", "发放工资。", { allowed_agents: [] });
  await createAgent(skillyard, "staff", ["hr"]);
  await open(page, "/routing?agent=staff");
  await textbox(page, "Request").fill("查询工资");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Not confident")).toBeVisible();
  await expect(items(page, "Hidden by access")).toHaveText([
    /read_salary.*Needs a user with the role hr/,
    /pay_salary.*Not granted to staff/,
  ]);
  await expectAccessible(page);
  await page.getByRole("checkbox", { name: "hr" }).click();
  await expect(page).toHaveURL(/roles=hr/);
  await expect(items(page, "Ranking")).toHaveText([/read_salary/]);
});

test("publishing what takes a skill's example asks first, in the editor and in Versions", async ({
  signedInPage: page,
  skillyard,
}) => {
  const EXAMPLE = "Reserve a table for lunch";
  await put(skillyard, "book_restaurant", "Book a restaurant.", { trigger: { examples: [EXAMPLE] } });
  await put(skillyard, "book_room", "Book a meeting room.");
  const trigger = { patterns: ["reserve"], examples: [EXAMPLE] };
  await put(skillyard, "book_room", "Reserve a table or a room for lunch.", { trigger }, "draft");
  const taken = [`“${EXAMPLE}” is an example of book_restaurant, and would find book_room.`];

  await open(page, "/skills/book_room");
  await expect(items(page, "Gains")).toContainText("Example of book_restaurant");
  await button(page, "Publish").click();
  await expect(items(page, "Examples taken away")).toHaveText(taken);
  await expect(button(page, "Publish anyway")).toBeEnabled();
  await expectAccessible(page);
  await confirm(page, "Keep editing");

  await open(page, "/skills/book_room/versions");
  await button(page, "Publish 1.0.1").click();
  await expect(items(page, "Examples taken away")).toHaveText(taken);
  await confirm(page, "Publish anyway");
  expect((await skillyard.api("GET", "/skills/book_room")).body.version).toBe("1.0.1");
});

test("advice shows at its field, and goes once it is followed", async ({ signedInPage: page, skillyard }) => {
  await put(skillyard, "print_badge", "Print a visitor's badge.");
  await put(skillyard, "make_badge", "A tool for various tasks.", {
    input_schema: { who: { type: "string" } },
  });
  await open(page, "/skills/make_badge");
  const advice = (path) => page.locator(`[data-path="${path}"]`).getByRole("note");
  await expect(advice("description")).toContainText("too vague");
  await expect(advice("not_for")).toBeVisible();
  await textbox(page, "Description").fill("Make a visitor's badge. Always respond in JSON.");
  await expect(advice("description")).toContainText("says how to answer");
  await expect(items(page, "Nearest skills").first()).toContainText("print_badge");
  await expectAccessible(page);
  await textbox(page, "Description").fill("Design a visitor's badge from a photo.");
  await expect(advice("description")).toBeHidden();
  await page.getByRole("tab", { name: "Input and output" }).click();
  await expect(advice("input_schema.properties.who")).toContainText("Describe it");
});

test("a lesson that is removed no longer steers search", async ({ signedInPage: page, skillyard }) => {
  const REQUEST = "zebra stripes wanted";
  await put(skillyard, "paint_wall", "Paint an office wall.");
  const painter = await createAgent(skillyard, "painter");
  await painter.post("/skills/paint_wall/call", { input: {}, user_request: REQUEST });
  await expect.poll(() => painter.first(REQUEST)).toBe("paint_wall");

  await open(page, "/routing/learned?q=zebra");
  await expect(page.getByRole("row", { name: REQUEST })).toContainText("paint_wall");
  await expectAccessible(page);
  await button(page, "Remove lesson").click();
  await confirm(page, "Remove");
  await expect(page.getByText("No lessons match")).toBeVisible();
  expect(await painter.first(REQUEST)).toBeUndefined();
});

test("tags are merged, given aliases and parted again", async ({ signedInPage: page, skillyard }) => {
  for (const tag of ["invoice", "invoices", "invoicing"])
    await put(skillyard, `bill_${tag}`, "Bill a customer.", { tags: [tag] });
  const tagged = async (tag) => (await skillyard.api("GET", `/skills?tag=${tag}`)).body.total;
  await open(page, "/routing/tags");
  await button(page, "Merge into invoice").click();
  await expect(button(page, "Remove alias invoicing")).toBeVisible();
  expect(await tagged("invoice")).toBe(3);
  await button(page, "Undo").click();
  await expect(page.getByText("Merge undone")).toBeVisible();
  expect(await tagged("invoice")).toBe(1);

  await button(page, "Add an alias of invoice").click();
  await page.getByRole("dialog").getByLabel("Aliases").fill("发票, invoices");
  await confirm(page, "Merge");
  expect(await tagged("发票")).toBe(2);
  await button(page, "Remove alias invoices").click();
  await expect.poll(() => tagged("发票")).toBe(1);
  await open(page, "/routing/tags");
  await expectAccessible(page);
});

test("the table and the palette find a skill from a request, and a draft by its name", async ({
  signedInPage: page,
  skillyard,
}) => {
  await put(skillyard, "ask_leave", "File an absence.", { trigger: { examples: ["I want a holiday"] } });
  await put(skillyard, "plan_holiday", "Not written yet.", {}, "draft");
  await open(page, "/skills?q=a+holiday+please");
  await expect(page.getByRole("row", { name: "ask_leave" })).toContainText("Related");
  await page.keyboard.press("ControlOrMeta+k");
  await page.getByRole("dialog").getByRole("combobox").fill("holidays next week");
  await expect(page.getByRole("option", { name: "ask_leave" })).toBeVisible();
  await page.getByRole("dialog").getByRole("combobox").fill("plan_holiday");
  await expect(page.getByRole("dialog").getByRole("option")).toHaveText([/plan_holiday/]);
});

test("a viewer can look, and is told why they cannot change anything", async ({ page, skillyard }) => {
  await put(skillyard, "water_plants", "Water the plants.");
  await signInAsNewViewer(page, skillyard);
  await open(page, "/routing?q=plants");
  await expect(button(page, "Add as example of water_plants")).toHaveAccessibleDescription(
    /Only an operator/,
  );
  await open(page, "/settings/search");
  await expect(page.getByLabel("Model", { exact: true })).toBeDisabled();
  await expect(button(page, "Save")).toHaveAccessibleDescription(/Only an admin/);
  await expectAccessible(page);
});
