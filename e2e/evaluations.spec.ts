import type { Page } from "@playwright/test";
import type { JsonObject } from "@/lib/platform/json";
import { type ScriptedModel, startScriptedModel } from "@/test/scripted-model";
import type { Turn } from "@/test/scripted-model/turn";
import { expectAccessible } from "./support/accessibility";
import { button, confirm, dialogField, link, press, textbox } from "./support/controls";
import { openEditor } from "./support/editor";
import { expectSound } from "./support/every-page";
import { expect, test } from "./support/test";
import { signInAsNewViewer } from "./support/viewer";

test.describe.configure({ mode: "serial" });

const BETTER = "Say how many vacation days an employee has left.";
const ABOUT_LEAVE = [
  "How many vacation days do I have left?",
  "Can I afford a vacation week in March?",
  "Vacation balance for Priya",
  "Did my unused vacation carry over?",
  "Is my vacation allowance spent?",
  "Remaining vacation before the wedding",
  "Tell my manager the vacation total",
  "Enough vacation for a trip to Peru?",
  "Vacation accrued since probation ended",
  "What vacation expires in December?",
  "Count half vacation afternoons too",
  "<b>Vacation</b> owed when resigning",
];
const SLOW = { timeout: 90_000 };

let model: ScriptedModel;

type Offered = { function: { name: string; description: string } };

/** It takes a request about vacation to the skill whose description has that word, and else to the payslip. */
function choose(request: JsonObject): Turn {
  const tools = ((request.tools ?? []) as Offered[]).map((tool) => tool.function);
  const has = (wanted: string): boolean => tools.some(({ name }) => name === wanted);
  if (has("submit_wording"))
    return { calls: [{ name: "submit_wording", arguments: { description: BETTER } }] };
  if (has("submit_requests")) {
    const drafted = { requests: ["Send me my payslip for June"], near_misses: ["What is the weather?"] };
    return { calls: [{ name: "submit_requests", arguments: drafted }] };
  }
  const said = String((request.messages as { content: string }[]).at(-1)?.content);
  if (!/vacation|payslip/i.test(said)) return { text: "No skill is needed." };
  const fitting = /vacation/i.test(said) && tools.find(({ description }) => /vacation/.test(description));
  return { calls: [{ name: fitting ? fitting.name : "get_payslip" }] };
}

async function start(page: Page): Promise<void> {
  await expect(button(page, "Start")).not.toHaveAttribute("aria-disabled", SLOW);
  await press(page, "Start");
  await expect(page.getByRole("dialog")).toBeHidden(SLOW);
}

test.beforeAll(async () => {
  model = await startScriptedModel();
  model.always(choose);
});

test.afterAll(() => model?.close());

test("with no model, Improve says so and offers to connect one", async ({
  signedInPage: page,
  skillyard,
}) => {
  await skillyard.api("POST", "/agents", { body: { name: "people", chat_mode: "inject" } });
  const skills = { get_balance: "Gets the balance.", get_payslip: "Fetch an employee's payslip." };
  for (const [name, description] of Object.entries(skills)) {
    await skillyard.api("PUT", `/skills/${name}?channel=stable`, {
      body: { description, allowed_agents: ["*"], result: "done" },
    });
  }
  await page.goto("/evaluations");
  await expect(page.getByText("No model is connected", { exact: true })).toBeVisible();
  await page.goto("/skills/get_balance/quality");
  await press(page, "Improve get_balance");
  await expect(button(page.getByRole("dialog"), "Connect a model")).toBeVisible();
  await skillyard.api("PUT", "/connections/model", { body: model.settings });
});

test("cases are imported, drafted, confirmed, corrected and deleted", async ({ signedInPage: page }) => {
  const table = page.getByRole("table", { name: "Cases" });
  const upload = (text: string): Promise<void> =>
    dialogField(page, "File").setInputFiles({
      name: "cases.csv",
      mimeType: "text/csv",
      buffer: Buffer.from(text),
    });
  await page.goto("/evaluations/cases");
  await press(page, "Import a file");
  await upload("what,which\nhello,there");
  await press(page, "Import");
  await expect(page.getByRole("dialog")).toContainText("A CSV file needs the columns request and skill");
  await upload(["request,skill", ...ABOUT_LEAVE.map((request) => `${request},get_balance`)].join("\n"));
  await confirm(page, "Import");
  await expect(table).toContainText("<b>Vacation</b> owed");

  await press(page, "Draft with a model");
  await dialogField(page, "Skill").fill("get_payslip");
  await confirm(page, "Draft cases");
  await expect(table.getByText("Model-labelled")).toHaveCount(2);
  await table.getByRole("row", { name: "payslip for June" }).getByRole("checkbox").check();
  await press(page, "Confirm");
  await expect(table.getByText("Model-labelled")).toHaveCount(1);

  const weather = table.getByRole("row", { name: "weather" });
  await expect(weather).toContainText("Anything but get_payslip");
  await press(weather, "Correct");
  await page.getByRole("radio", { name: "Call none" }).click();
  await confirm(page, "Save case");
  await expect(weather).toContainText("No skill");
  await expect(table.getByText("Model-labelled")).toHaveCount(0);
  await expectSound(page);

  await weather.getByRole("checkbox").check();
  await press(page, "Delete");
  await confirm(page, "Delete");
  await expect(weather).toBeHidden();
});

test("a playground turn becomes a case, with the skill that was right", async ({
  signedInPage: page,
  skillyard,
}) => {
  await page.goto("/playground");
  await textbox(page, "Message").fill("Any vacation saved up?");
  await press(page, "Send");
  await expect(button(page, "Say which skill was right")).not.toHaveAttribute("aria-disabled", SLOW);
  await press(page, "Say which skill was right");
  await dialogField(page, "Skill").fill("get_balance");
  await confirm(page, "Add as a case");
  const { items } = (await skillyard.api("GET", "/evaluation-cases")).body;
  expect(items[0]).toMatchObject({ request: "Any vacation saved up?", skill: "get_balance" });
});

test("an evaluation outlasts a reload and a lost connection, and can be stopped", async ({
  signedInPage: page,
  expectedErrors,
}) => {
  expectedErrors.push(/ERR_INTERNET_DISCONNECTED/);
  model.always({ fault: "stall" });
  await page.goto("/evaluations");
  await press(page, "New evaluation");
  await page.getByRole("radio", { name: "Compare models" }).click();
  await dialogField(page, "Other model's name").fill("slower");
  await start(page);
  await page.reload();
  await expect(page.getByRole("progressbar", { name: "Cases asked" })).toBeVisible();
  await page.context().setOffline(true);
  await page.waitForEvent("requestfailed");
  await page.context().setOffline(false);
  await press(page, "Stop");
  await expect(page.getByText("Stopped by")).toBeVisible();
  model.always(choose);
});

test("an unsaved wording is evaluated from the editor, which keeps it", async ({ signedInPage: page }) => {
  test.setTimeout(180_000);
  await openEditor(page, "/skills/get_balance");
  await textbox(page, "Description").fill("Counts vacation.");
  await press(page, "Evaluate");
  await start(page);
  await expect(page.getByText("3 → 42 of 42 runs right")).toBeVisible(SLOW);
  await expect(textbox(page, "Description")).toHaveValue("Counts vacation.");
  await press(page, "Discard");
  await confirm(page, "Discard changes");
});

test("an operator finds a missed skill, gets a proposal, sees its evidence and ships it", async ({
  signedInPage: page,
  skillyard,
}) => {
  test.setTimeout(300_000);
  const main = page.getByRole("main");

  await test.step("the cost comes first", async () => {
    await page.goto("/evaluations");
    await press(page, "New evaluation");
    const estimate = page.getByRole("region", { name: "Estimate" });
    await expect(estimate).toContainText(/Cases\s*14/, SLOW);
    await expect(estimate).toContainText("Unknown");
    await expectAccessible(page);
    await start(page);
  });

  await test.step("the model takes one skill for another", async () => {
    await expect(page.getByRole("region", { name: "Totals" })).toContainText("3 of 42 runs right", SLOW);
    await expect(main.getByText("Before", { exact: true })).toBeHidden();
    const mistake = page.getByRole("table", { name: "Mistakes" }).getByRole("row", { name: "get_balance" });
    await expect(mistake).toContainText("get_payslip");
    await expectSound(page);
    await press(mistake, "Improve get_balance");
  });

  await test.step("the proposal comes with its evidence", async () => {
    await expect(main).toContainText("A wording did better", SLOW);
    await expect(page.getByRole("list", { name: "Changes" })).toContainText(BETTER);
    await expectSound(page);
    await link(page, "See each case").click();
    const first = page.getByRole("list", { name: "Cases" }).getByRole("listitem").first();
    await expect(first).toContainText(/Before\s*get_payslip.*After\s*get_balance/);
    await expectSound(page);
    await link(page, "See its improvement").click();
  });

  await test.step("only the operator publishes it", async () => {
    const stable = async (): Promise<string> =>
      (await skillyard.api("GET", "/skills/get_balance?channel=stable")).body.description;
    expect(await stable()).toBe("Gets the balance.");
    await page.getByRole("button", { name: /^Publish/ }).click();
    await expect(button(page.getByRole("dialog"), "Publish")).not.toHaveAttribute("aria-busy");
    await confirm(page, "Publish");
    await expect(main).toContainText("It is published");
    expect(await stable()).toBe(BETTER);
  });

  await test.step("a second try finds nothing better, and says so", async () => {
    await page.goto("/health/quality");
    await press(page, "Improve get_balance");
    await expect(main).toContainText("Nothing was better", SLOW);
  });
});

test("a staged wording that the model reads worse shows as a regression", async ({
  signedInPage: page,
  skillyard,
}) => {
  test.setTimeout(180_000);
  await skillyard.api("PUT", "/skills/get_balance?channel=staging", {
    body: { description: "Gets a number.", result: "done" },
  });
  await page.goto("/releases/get_balance");
  await expect(page.getByRole("list", { name: "Evaluations" })).toContainText("Regression", SLOW);
  await expectSound(page);

  await page.goto("/evaluations");
  await press(page, "New evaluation");
  await page.getByRole("radio", { name: "Try drafts" }).click();
  await page.getByRole("checkbox", { name: /get_balance.*staged/ }).check();
  await expectAccessible(page);
  await start(page);
  await expect(page.getByText("A regression", { exact: true })).toBeVisible(SLOW);
  await expect(page.getByRole("main")).toContainText("Worse for get_balance");
});

test("a proposal waits to be saved where somebody has a draft", async ({ signedInPage: page, skillyard }) => {
  test.setTimeout(180_000);
  const body = { description: "Gets the balance again.", result: "done" };
  await skillyard.api("PUT", "/skills/get_balance?channel=stable", { body });
  await skillyard.api("PUT", "/skills/get_balance", { body: { ...body, owner: "Ada" } });
  await page.goto("/skills/get_balance/quality");
  await press(page, "Options for improving");
  await dialogField(page, "Budget").fill("500");
  await expectAccessible(page);
  await press(page.getByRole("dialog"), "Improve");
  await button(page, "Save as draft").click(SLOW);
  await expect(link(page, "Open the draft")).toBeVisible();
  await expect(page.getByRole("main")).toContainText("of the budget's 500 requests");
  const draft = (await skillyard.api("GET", "/skills/get_balance?channel=draft")).body;
  expect(draft).toMatchObject({ description: BETTER, owner: "Ada" });
});

test("a call becomes a case in one click, if it came with the user's request", async ({
  signedInPage: page,
  skillyard,
}) => {
  const { key } = (await skillyard.api("POST", "/agents", { body: { name: "payroll" } })).body;
  const open = async (more: object): Promise<void> => {
    const { body } = await skillyard.api("POST", "/skills/get_payslip/call", {
      token: key,
      body: { input: {}, ...more },
    });
    await page.goto(`/calls/${body.call_id}`);
  };
  await open({});
  await expect(button(page, "Add as a case")).toHaveAccessibleDescription(/without the user's request/);
  await open({ user_request: "My payslip for May, please" });
  await press(page, "Add as a case");
  await expect(page.getByText("It is now a case for get_payslip.")).toBeVisible();
  await expectSound(page);
});

test("a misrouted search offers to improve the skill that was chosen", async ({
  signedInPage: page,
  skillyard,
}) => {
  const { key: token } = (await skillyard.api("POST", "/agents", { body: { name: "desk" } })).body;
  const query = "Fetch an employee's payslip";
  await skillyard.api("POST", "/search", { token, body: { query } });
  await skillyard.api("POST", "/skills/get_balance/call", {
    token,
    body: { input: {}, user_request: query },
  });
  await expect(async () => {
    await page.goto("/routing/searches?agent=desk");
    await expect(button(page, "Improve get_balance")).toBeVisible({ timeout: 3_000 });
  }).toPass({ timeout: 30_000 });
  await expectSound(page);
  await press(page, "Improve get_balance");
  await expect(page.getByRole("main")).toContainText("for the agent desk");
});

test("a whole import is improved, once its budget has been said", async ({ signedInPage: page }) => {
  const skills = ["book_desk", "book_room"].map((name) => ({
    name,
    description: `Does ${name}.`,
    allowed_agents: ["*"],
    result: "done",
  }));
  await page.goto("/skills/~import");
  await press(page, "Paste text");
  await dialogField(page, "Text").fill(JSON.stringify(skills));
  await confirm(page, "Preview");
  await press(page, "Import 2 skills");
  await press(page, "Improve all");
  await expect(page.getByRole("dialog")).toContainText("Up to 1,200 requests");
  await expectAccessible(page);
  await press(page.getByRole("dialog"), "Improve all");
  await link(page, "Follow them").click();
  await expect(page.getByRole("table", { name: "Improvements" })).toContainText("book_room");
  await expectSound(page);
});

test("a viewer reads the evidence, and is told why the rest is disabled", async ({ page, skillyard }) => {
  await signInAsNewViewer(page, skillyard);
  await page.goto("/evaluations/cases");
  await expect(button(page, "Add a case")).toHaveAccessibleDescription(/operator/);
  await page.goto("/evaluations");
  await expect(button(page, "New evaluation")).toHaveAccessibleDescription(/operator/);
  await page
    .getByRole("table", { name: "Evaluations" })
    .getByRole("link", { name: "All skills" })
    .first()
    .click();
  await expect(button(page, "Improve get_balance")).toHaveAccessibleDescription(/operator/);
});
