import { expectAccessible } from "./support/accessibility";
import { button, confirm, link, press } from "./support/controls";
import { expect, test } from "./support/test";

const SLOWLY = { timeout: 60_000 };
const PAUSES_MS = [0, 150, 400, 800];

function skillOf(skillyard, name) {
  const send = async (method, path, body = undefined) => {
    const answer = await skillyard.api(method, `/skills/${name}${path}`, { body });
    expect(answer.status, JSON.stringify(answer.body)).toBe(200);
    return answer.body;
  };
  const save = (channel, fields) =>
    send("PUT", `?channel=${channel}`, { description: "Quote a price.", ...fields });
  return { send, save, rollout: () => send("GET", "/rollout") };
}

async function staged(skillyard, name, fields = {}) {
  const skill = skillOf(skillyard, name);
  await skill.save("stable", { result: { price: 1 }, allowed_agents: ["*"] });
  await skill.save("staging", { result: { price: 2 }, ...fields });
  return skill;
}

/** The second click goes to the same spot, whatever is there by then. */
async function doubleClick(page, target, pauseMs) {
  await target.click({ trial: true });
  const { x, y, width, height } = await target.boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await page.waitForTimeout(pauseMs);
  await page.mouse.click(x + width / 2, y + height / 2);
}

test("a double click on Promote, fast or slow, never rolls back", async ({
  signedInPage: page,
  skillyard,
}) => {
  for (const pauseMs of [...PAUSES_MS, 1_500]) {
    const skill = await staged(skillyard, `promoted_${pauseMs}`);
    await page.goto(`/releases/promoted_${pauseMs}`);
    await doubleClick(page, button(page, "Promote"), pauseMs);
    await expect(page.getByText("1.0.1 became stable")).toBeVisible();
    await expect(page.getByText("Nothing was done")).toBeHidden();
    expect((await skill.rollout()).state).toBe("promoted");
  }
});

test("a double click on Accept, Undo or Reject does that and no more", async ({
  signedInPage: page,
  skillyard,
}) => {
  const skill = await staged(skillyard, "ruled", {
    input_schema: { n: { type: "integer", required: true } },
  });
  await page.goto("/releases/ruled");
  const ruling = (label) => page.getByRole("button", { name: new RegExp(`^${label}: It may refuse`) });
  for (const [index, pauseMs] of PAUSES_MS.entries()) {
    const [pressed, next] = index % 2 === 0 ? ["Accept", "Undo"] : ["Undo", "Accept"];
    await doubleClick(page, ruling(pressed), pauseMs);
    await expect(ruling(next)).toBeEnabled();
    expect((await skill.rollout()).concerns[0].accepted).toBe(pressed === "Accept");
  }
  await doubleClick(page, button(page, "Reject"), 600);
  await expect(page.getByText("1.0.1 was rejected")).toBeVisible();
  await expect(page).toHaveURL(/\/releases\/ruled$/);
  expect((await skill.send("GET", "")).channels).toEqual({ stable: "1.0.0", staging: null, draft: null });
});

test("a page that is out of date decides nothing, and catches up", async ({
  signedInPage: page,
  skillyard,
}) => {
  const skill = await staged(skillyard, "stale");
  // A hidden tab does not ask for news.
  await page.addInitScript(() => Object.defineProperty(document, "hidden", { value: true }));
  await page.goto("/releases/stale");
  const { key } = (await skillyard.api("POST", "/agents", { body: { name: "caller" } })).body;
  await skillyard.api("POST", "/skills/stale/call", { token: key, body: { input: {} } });
  await expect.poll(async () => (await skill.rollout()).differences.length, SLOWLY).toBe(1);
  await press(page, "Promote");
  await expect(page.getByText(/^Nothing was done, because 1.0.1 (differs|needs review)/)).toBeVisible();
  await expect(button(page, "Accept: output.price")).toBeVisible();

  await skill.send("POST", "/rollout/decision", { decision: "promote" });
  await press(page, "Reject");
  await expect(page.getByText("Nothing was done, because 1.0.1 has been promoted")).toBeVisible();
  await expect(button(page, "Roll back")).toBeVisible();
});

test("Roll back asks first, keeps later wording, and offers to restore access", async ({
  signedInPage: page,
  skillyard,
}) => {
  const skill = await staged(skillyard, "undone");
  await skill.send("POST", "/rollout/decision", { decision: "promote" });
  const access = { allowed_agents: ["billing"], allowed_roles: ["manager"] };
  await skill.save("stable", { result: { price: 2 }, description: "Better words.", ...access });
  await page.goto("/releases/undone");
  await expect(page.getByText("Promoted, watched")).toBeVisible();
  await press(page, "Roll back");
  await expect(page.getByText("keep the wording published since, up to 1.0.2")).toBeVisible();
  await expect(page.getByRole("list", { name: "Changes to access" }).getByRole("listitem")).toHaveText([
    "Granted since: billing.",
    "Revoked since: every agent.",
    "It was for any user, and is now for users with the role manager.",
  ]);
  await expectAccessible(page);
  await page.getByRole("checkbox", { name: "Restore access too" }).check();
  await confirm(page, "Roll back");
  await expect(page.getByText("1.0.1 was rolled back to 1.0.0")).toBeVisible();
  expect(await skill.send("GET", "")).toMatchObject({
    result: { price: 1 },
    description: "Better words.",
    allowed_agents: ["*"],
    allowed_roles: [],
  });
});

test("a rollback under Versions leaves access alone unless asked", async ({
  signedInPage: page,
  skillyard,
}) => {
  const skill = skillOf(skillyard, "granted");
  for (const [result, agent] of ["one", "two", "three"].entries())
    await skill.save("stable", { result, allowed_agents: [agent] });
  await page.goto("/skills/granted/versions");
  await press(page, "Roll back to 1.0.1");
  await expect(page.getByText("Revoked since: two.")).toBeVisible();
  await confirm(page, "Roll back");
  expect(await skill.send("GET", "")).toMatchObject({ result: 1, allowed_agents: ["three"] });
  await press(page, "Roll back to 1.0.0");
  await page.getByRole("checkbox", { name: "Restore access too" }).check();
  await confirm(page, "Roll back");
  expect(await skill.send("GET", "")).toMatchObject({ result: 0, allowed_agents: ["one"] });
});

test("staging again says which settings it keeps, and History tells each staging apart", async ({
  signedInPage: page,
  skillyard,
}) => {
  const skill = await staged(skillyard, "restaged");
  const rejected = await skill.send("PUT", "/rollout", { mode: "canary", share: 0.3, auto: false });
  await skill.send("POST", "/rollout/decision", { decision: "reject" });
  await page.goto("/skills/restaged/versions");
  await press(page, "Stage 1.0.1");
  await expect(page.getByRole("dialog")).toContainText(
    /It answers 30% of users at once.*waits for you to promote it/,
  );
  await expectAccessible(page);
  await press(page, "Start in shadow");
  await expect(page.getByRole("dialog")).toContainText(/It is tried in shadow.*waits for you to promote it/);
  await confirm(page, "Stage");
  expect(await skill.rollout()).toMatchObject({ mode: "shadow", auto: false, share: 0.3 });
  await skill.save("staging", { result: { price: 3 } });

  await page.goto("/releases");
  const history = page
    .getByRole("table", { name: "History" })
    .getByRole("row")
    .filter({ hasText: "restaged" });
  await expect(history).toHaveText([/Superseded.*1.0.2 took its place/, /Rejected/]);
  await history.last().getByRole("link").click();
  await expect(page.getByText("1.0.1 was rejected")).toBeVisible();
  await page.goBack();
  await history.first().getByRole("link").click();
  await expect(page.getByText("1.0.1 was superseded")).toBeVisible();
  await expectAccessible(page);
  await link(page, "Open the rollout that followed").click();
  await expect(page.getByText("1.0.0 → 1.0.2")).toBeVisible();
  await expect(page.getByRole("switch", { name: "Promote automatically" })).not.toBeChecked();

  await page.goto("/audit?subject=restaged");
  await page.getByRole("row").filter({ hasText: "Rollout rejected" }).getByRole("link").click();
  await expect(page).toHaveURL(new RegExp(`id=${rejected.id}`));
});
