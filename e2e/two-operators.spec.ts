import type { Page } from "@playwright/test";
import { skillAt } from "@/test/skill-at";
import { expectAccessible } from "./support/accessibility";
import { button, confirm, group, link, press, save, textbox } from "./support/controls";
import { openEditor } from "./support/editor";
import { startSession } from "./support/sign-in";
import { expect, test } from "./support/test";

const BO = { email: "bo@example.com", password: "an operator's password" };

let other: Page;
test.beforeAll(async ({ browser, skillyard }) => {
  await skillyard.api("POST", "/users", { body: { ...BO, name: "Bo", role: "operator" } });
  const context = await browser.newContext({ baseURL: skillyard.url });
  await startSession(context, BO);
  other = await context.newPage();
});
test.afterAll(() => other.context().close());

async function published(skillyard, name, ...results) {
  const skill = skillAt({ admin: skillyard.api }, name);
  for (const result of results) await skill.put("stable", { result });
  return skill;
}

async function saveDraft(page, name) {
  await openEditor(page, `/skills/${name}`);
  await textbox(page, "Owner").fill("Ada");
  await save(page, "Save draft");
}

async function publishMerging(page) {
  await press(page, "Publish");
  await press(page.getByRole("dialog"), "Publish");
  const merge = page.getByRole("dialog", { name: "Someone else changed this skill" });
  await expect(merge).toContainText("both are kept");
  await press(merge, "Merge and review");
  await confirm(page, "Publish");
}

test("a fix from an older version and an open draft are both kept", async ({
  signedInPage: page,
  skillyard,
}) => {
  const skill = await published(skillyard, "older", "old");
  await saveDraft(page, "older");
  await openEditor(other, "/skills/older?version=1.0.0");
  await textbox(other, "Description").fill("Fixed.");
  await save(other, "Publish");
  await expect(other.getByText("You are looking at 1.0.2, and the draft is 1.0.1.")).toBeVisible();

  await publishMerging(page);
  expect(await skill.read()).toMatchObject({
    owner: "Ada",
    description: "Fixed.",
    channels: { draft: null },
  });
});

test("an open draft keeps a rollback, and then a fix through the API", async ({
  signedInPage: page,
  skillyard,
}) => {
  const skill = await published(skillyard, "undone", "good", "bad");
  await saveDraft(page, "undone");
  await other.goto("/skills/undone/versions");
  await press(other, "Roll back to 1.0.0");
  await confirm(other, "Roll back");
  await expect(other.getByRole("row", { name: /1\.0\.1/ })).toContainText("Rolled back");
  await skill.put("stable", { result: "good", tags: ["fixed"] });

  await publishMerging(page);
  expect(await skill.read()).toMatchObject({ owner: "Ada", result: "good", tags: ["fixed"] });
});

test("a draft that another operator's draft displaced is kept too", async ({
  signedInPage: page,
  skillyard,
}) => {
  const skill = await published(skillyard, "displaced", "old");
  await saveDraft(page, "displaced");
  await openEditor(other, "/skills/displaced?version=1.0.0");
  await textbox(other, "Description").fill("By Bo.");
  await press(other, "Save draft");
  await expect(other.getByRole("dialog")).toContainText("It takes the place of the draft 1.0.1");
  await confirm(other, "Save draft");

  await publishMerging(page);
  expect(await skill.read()).toMatchObject({
    owner: "Ada",
    description: "By Bo.",
    channels: { draft: null },
  });
});

test("an outdated draft opens merged, or with its conflict", async ({ signedInPage: page, skillyard }) => {
  const skill = await published(skillyard, "afresh", "old");
  await skill.put("draft", { result: "old", owner: "Ada" });
  await skill.put("stable", { result: "old", description: "Fixed." });
  await openEditor(page, "/skills/afresh");
  await expect(page.getByText("1.0.1 was made from 1.0.0, and stable is now 1.0.2.")).toBeVisible();
  await expect(textbox(page, "Description")).toHaveValue("Fixed.");
  await press(page, "Use it as saved");
  await expect(textbox(page, "Description")).toHaveValue("A skill under test.");

  await skill.put("stable", { result: "old", description: "Fixed.", owner: "Bo" });
  await openEditor(page, "/skills/afresh");
  await expect(button(page, "Resolve the conflict")).toBeVisible();
  await expectAccessible(page);
  await press(page, "Publish");
  await group(page.getByRole("dialog"), "Owner").getByLabel("Keep mine").check();
  await press(page, "Merge and review");
  await confirm(page, "Publish");
  expect(await skill.read()).toMatchObject({ owner: "Ada", description: "Fixed." });
});

test("Versions shows an outdated draft's conflict before it is published", async ({
  signedInPage: page,
  skillyard,
}) => {
  const skill = await published(skillyard, "listed", "old");
  await skill.put("draft", { result: "mine", owner: "Ada" });
  await skill.put("stable", { result: "theirs" });
  await page.goto("/skills/listed/versions");
  await expect(page.getByRole("row", { name: /1\.0\.1/ })).toContainText("Outdated");
  await press(page, "Publish 1.0.1");
  const dialog = page.getByRole("dialog");
  await expect(button(dialog, "Publish")).toHaveAccessibleDescription("Pick a side for Result.");
  await group(dialog, "Result").getByLabel("Keep theirs").check();
  await expectAccessible(page);
  await confirm(page, "Publish");
  expect(await skill.read()).toMatchObject({ owner: "Ada", result: "theirs" });
});

test("a staged version keeps an example by itself, and a hotfix once it is merged", async ({
  signedInPage: page,
  skillyard,
}) => {
  const skill = await published(skillyard, "staged", { a: "old", b: "old" });
  await skill.put("staging", { result: { a: "new", b: "old" } });
  await skill.post("/trigger-examples", { request: "do it" });
  await openEditor(other, "/skills/staged");
  await save(other, "Publish");
  await expect(other.getByText("Staging 1.0.3")).toBeVisible();
  await skill.put("stable", { ...(await skill.read()), result: { a: "old", b: "fixed" } });

  await page.goto("/releases/staged");
  await expect(page.getByText("1.0.3 is outdated")).toBeVisible();
  await expectAccessible(page);
  await press(page, "Merge and stage again");
  await confirm(page, "Stage");
  await expect(page.getByText("1.0.4 → 1.0.5")).toBeVisible();
  await skill.decide("promote");
  expect(await skill.read()).toMatchObject({
    result: { a: "new", b: "fixed" },
    trigger: { examples: ["do it"] },
  });
});

test("a rejected version is labelled, and an added example does not put it live", async ({
  signedInPage: page,
  skillyard,
}) => {
  const skill = await published(skillyard, "rejected", "good");
  await skill.put("staging", { result: "broken" });
  await skill.decide("reject");
  await skill.post("/trigger-examples", { request: "do it" });
  await openEditor(page, "/skills/rejected");
  await save(page, "Publish");
  expect(await skill.read()).toMatchObject({ result: "good", trigger: { examples: ["do it"] } });

  await link(page, "Versions").click();
  await expect(page.getByRole("row", { name: /1\.0\.1/ })).toContainText("Rejected");
  await expect(page.getByLabel("From version")).toContainText("1.0.1 (rejected)");
  await press(page, "Stage 1.0.1");
  await expect(page.getByRole("dialog")).toContainText("1.0.1 was rejected");
  await confirm(page, "Cancel");
  await link(page, "Open 1.0.1").click();
  await expect(page.getByText("1.0.1 was rejected")).toBeVisible();
});

test("a new skill that was rejected is edited only by choice", async ({ signedInPage: page, skillyard }) => {
  const skill = await published(skillyard, "only_rejected");
  await skill.put("staging", { result: "broken" });
  await skill.decide("reject");
  await openEditor(page, "/skills/only_rejected");
  await expect(textbox(page, "Owner")).toBeDisabled();
  await link(page, "Go on from 1.0.0").click();
  await expect(textbox(page, "Owner")).toBeEnabled();
});
