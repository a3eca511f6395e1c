import { existsSync } from "node:fs";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PDFDocument } from "pdf-lib";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { openMessage } from "@/lib/connectors/outbox/outbox-message";
import { appRoot } from "@/lib/platform/paths";
import { startTestServer, type TestServer } from "./server";

const SKILLS_DIR = join(appRoot(), "skills");

let server: TestServer;
let agent: Awaited<ReturnType<TestServer["agent"]>>;
let startedDatabaseAtOnce: boolean;

beforeAll(async () => {
  server = await startTestServer({ SKILLYARD_SKILLS_DIR: SKILLS_DIR });
  startedDatabaseAtOnce = existsSync(join(server.config.dataDir, "connections"));
  agent = (await server.agent("assistant", { skills: ["send_email", "run_code"] })).with({
    "x-user-id": "priya@larkfield.example",
  });
  // On a busy machine, creating the database can outlast a skill's timeout.
  await server.services.connections.find("sample_db").open.client.test(new AbortController().signal);
}, 400_000);
afterAll(() => server.close());

async function output(name, input = {}, caller = agent) {
  const call = await caller.call(name, input);
  expect(call.error).toBeUndefined();
  expect(call.status).toBe("succeeded");
  return call.output;
}

async function confirmed(name, input) {
  const waiting = await agent.call(name, input);
  expect(waiting.status).toBe("awaiting_approval");
  const path = `/calls/${waiting.call_id}/confirm`;
  return (await agent.request("POST", path, { body: { decision: "approve" } })).body;
}

const rows = async (sql, ...values) => (await output("query_database", { sql, values })).rows;

const upload = async (filename, bytes) =>
  (await agent.request("POST", `/artifacts?filename=${filename}`, { body: bytes })).body.id;

async function emailsOf({ call_id }) {
  const found = await server.services.db.outboxMessage.findMany({ where: { callId: call_id } });
  return Promise.all(
    found.map(({ id }) =>
      openMessage(server.services, { kind: "token", name: "test", role: "operator" }, id),
    ),
  );
}

test("starting the server does not start the sample database", () => {
  expect(startedDatabaseAtOnce).toBe(false);
  expect(existsSync(join(server.config.dataDir, "connections"))).toBe(true);
});

describe("query_database", () => {
  test("lists the tables, and binds values", async () => {
    const tables = (await output("query_database")).rows;
    expect(tables).toContainEqual({ table: "tasks", columns: expect.stringContaining("due_on date") });
    expect(await rows("SELECT name FROM employees WHERE local_name = $1", "李娜")).toEqual([
      { name: "Li Na" },
    ]);
  });

  test("says when the row limit cut a result short", async () => {
    const sql = "SELECT n FROM generate_series(1, 600) n";
    expect(await output("query_database", { sql })).toMatchObject({ row_count: 500, truncated: true });
  });

  test.each([
    "DELETE FROM articles",
    "WITH gone AS (DELETE FROM articles RETURNING id) SELECT * FROM gone",
    "SELECT 1; DELETE FROM articles",
  ])("changes nothing with %s", async (sql) => {
    expect((await agent.call("query_database", { sql })).status).toBe("failed");
    expect(await rows("SELECT count(*)::int FROM articles")).toEqual([{ count: 12 }]);
  });
});

describe("schedule_interview", () => {
  let wednesday: string;
  beforeAll(async () => {
    [{ wednesday }] = await rows("SELECT date_trunc('week', current_date)::date + 16 AS wednesday");
  });

  test("books around meetings, in the interviewer's time zone, and sends the invite", async () => {
    const call = await confirmed("schedule_interview", { candidate: "赵磊", date: wednesday });
    expect(call.output).toMatchObject({
      interviewer: "Chen Wei",
      local_time: `${wednesday} 09:30`,
      starts_at: `${wednesday}T01:30:00Z`,
      invite_sent: true,
    });
    expect(await rows("SELECT title FROM calendar_events WHERE id = $1", call.output.event_id)).toEqual([
      { title: "Interview with Zhao Lei, Data Analyst" },
    ]);
    const [email] = await emailsOf(call);
    expect(email.to).toEqual(["zhaolei@mail.example", "chenwei@larkfield.example"]);
    const invite = Buffer.from(email.files[0], "base64").toString();
    expect(invite).toContain(`DTSTART:${wednesday.replaceAll("-", "")}T013000Z\r\n`);
    expect(invite).toContain("SUMMARY:Interview with Zhao Lei\\, Data Analyst\r\n");

    const next = await confirmed("schedule_interview", { candidate: "Amara", date: wednesday });
    expect(next.output.local_time).toBe(`${wednesday} 10:30`);
  });

  test("gives a slot to only one of two calls at once, and emails only that one", async () => {
    const book = (candidate) =>
      confirmed("schedule_interview", { candidate, date: wednesday, time: "16:00" });
    const calls = await Promise.all([book("Daniel"), book("Hannah")]);
    expect(calls.map(({ status }) => status).sort()).toEqual(["failed", "succeeded"]);
    expect((await Promise.all(calls.map(emailsOf))).flat()).toHaveLength(1);
  });

  test("a dry run shows the slot and both writes, and makes neither", async () => {
    const call = await agent.call(
      "schedule_interview",
      { candidate: "王芳", date: wednesday },
      { dry_run: true },
    );
    expect(call.writes.map(({ action }) => action)).toEqual(["sql", "email"]);
    expect(call.writes[1].params.text).toContain(`${wednesday} at 09:30 (Europe/London)`);
    expect(await rows("SELECT id FROM calendar_events WHERE candidate_id = 3")).toEqual([]);
    expect(await emailsOf(call)).toEqual([]);
  });
});

describe("create_task", () => {
  test("adds a row for the user, with the text as it was typed", async () => {
    const title = "Bob's list'); DROP TABLE tasks; --";
    const call = await confirmed("create_task", { title, due: "2099/1/5", priority: "high" });
    const sql = "SELECT title, assignee_id, due_on, priority FROM tasks WHERE id = $1";
    expect(await rows(sql, call.output.task_id)).toEqual([
      { title, assignee_id: 3, due_on: "2099-01-05", priority: "high" },
    ]);
    expect((await confirmed("create_task", { title: "Read", assignee: "tom" })).output).toMatchObject({
      assignee: "Tom Brandt",
      due_on: null,
    });
  });

  test.each([
    [{ due: "end of the quarter" }, "not one exact day"],
    [{ due: "03/04/2099" }, "not one exact day"],
    [{ due: "2099-02-30" }, "no such day"],
    [{ due: "yesterday" }, "in the past"],
    [{ assignee: "Chen" }, "Ask the user which one"],
    [{ assignee: "%" }, "No employee matches"],
  ])("refuses %j", async (input, reason) => {
    const call = await confirmed("create_task", { title: "Refused", ...input });
    expect(call.error).toMatchObject({ kind: "business", message: expect.stringContaining(reason) });
    expect(await rows("SELECT id FROM tasks WHERE title = 'Refused'")).toEqual([]);
  });
});

test("weekly_report reads what query_worklog remembered, in that conversation only", async () => {
  const chat = agent.with({ "x-conversation-id": "report" });
  const worklog = await output("query_worklog", { employee: "李娜", week: "last" }, chat);
  expect(worklog.entries).toHaveLength(10);
  expect(worklog).not.toHaveProperty("manager_email");

  const elsewhere = await agent.with({ "x-conversation-id": "other" }).call("weekly_report");
  expect(elsewhere.error.kind).toBe("unmet_dependency");

  const quiet = await chat.call("weekly_report");
  expect(quiet.output).toMatchObject({ total_hours: worklog.total_hours, method: "rules" });
  for (const { summary } of worklog.entries) expect(quiet.output.report).toContain(summary);
  expect(await emailsOf(quiet)).toEqual([]);

  const sent = await chat.call("weekly_report", { notify: true });
  expect(sent.output.notification).toBe("sent");
  expect(await emailsOf(sent)).toMatchObject([{ to: ["tom@larkfield.example"], text: quiet.output.report }]);
});

describe("résumés", () => {
  test("parse_resume reads a PDF, and the log masks the contact details", async () => {
    const pdf = await PDFDocument.create();
    const text = "Inès Roux\nines@mail.example, (020) 7946 0999\n3 years of experience\nSkills\nReact, CSS";
    pdf.addPage().drawText(text, { x: 50, y: 750, size: 12 });
    const call = await agent.call("parse_resume", { resume: await upload("cv.pdf", await pdf.save()) });
    expect(call.output).toEqual({
      name: "Inès Roux",
      email: "ines@mail.example",
      phone: "(020) 7946 0999",
      skills: ["React", "CSS"],
      years_experience: 3,
      education: [],
      method: "rules",
    });
    // A random id may hold the same digits.
    const logged = JSON.stringify(await server.logged(call)).replace(
      /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g,
      "",
    );
    expect(logged).not.toMatch(/ines@mail|7946/);
  });

  test("match_candidate scores the sample résumé as it does that candidate's record", async () => {
    const pdf = await readFile(join(SKILLS_DIR, "_sample/files/inbox/daniel-reyes-resume.pdf"));
    const fromFile = await output("match_candidate", { resume: await upload("cv.pdf", pdf) });
    expect(fromFile.matches).toHaveLength(3);
    expect(fromFile.matches[0]).toMatchObject({ job: "Backend Engineer", score: 90, missing_skills: [] });
    expect(await output("match_candidate", { candidate: "Daniel Reyes" })).toEqual(fromFile);
  });
});

test.each([
  ["How many vacation days carry over?", "Annual leave"],
  ["When are hotels reimbursed?", "Expenses and travel"],
  ["I lost my laptop", "VPN and passwords"],
  ["报销需要发票吗？", "差旅与报销"],
  ["网关离线了怎么办", "网关离线排查"],
  ["zebra", undefined],
])("query_knowledge_base answers %s", async (question, title) => {
  expect((await output("query_knowledge_base", { question })).articles[0]?.title).toBe(title);
});

test("send_email sends only once it is confirmed, with its attachment", async () => {
  const attachments = [await upload("notes.txt", Buffer.from("Friday"))];
  const input = { to: ["tom@larkfield.example"], subject: "发布", body: "See the notes.", attachments };
  expect(await emailsOf(await agent.call("send_email", input))).toEqual([]);
  expect(await emailsOf(await confirmed("send_email", input))).toMatchObject([
    { to: input.to, subject: "发布", text: input.body, files: [btoa("Friday")] },
  ]);
});

test("organize_files plans, then moves, and replaces nothing", async () => {
  const inbox = join(server.config.dataDir, "sample-files/inbox");
  const before = await readdir(inbox);
  const plan = await output("organize_files");
  expect(plan.moves).toHaveLength(before.length);
  expect(await readdir(inbox)).toEqual(before);

  expect(await output("organize_files", { apply: true })).toEqual({ ...plan, applied: true });
  expect((await readdir(inbox)).sort()).toEqual(["Documents", "Images", "Other", "Spreadsheets"]);

  await writeFile(join(inbox, "invoices.csv"), "newer");
  await output("organize_files", { apply: true });
  expect(await readFile(join(inbox, "Spreadsheets/invoices (2).csv"), "utf8")).toBe("newer");
  expect(await readFile(join(inbox, "Spreadsheets/invoices.csv"), "utf8")).toContain("Northmoor");
  expect((await agent.call("organize_files", { folder: ".." })).error.kind).toBe("denied");
});

test("summarize_chat quotes the chat when no model is connected, at the most messages it takes", async () => {
  const messages = Array.from({ length: 999 }, (_, n) => ({
    speaker: "Tom",
    text: `Station ${n} reported reading ${n * 7}. It looks fine.`,
  }));
  messages.push({ speaker: "Maya", text: "We agreed to ship on Friday." });
  const summary = await output("summarize_chat", { messages });
  expect(summary).toMatchObject({ method: "rules", decisions: ["Maya: We agreed to ship on Friday."] });
  expect(summary.points).toHaveLength(5);
});

test("run_code computes, and has no ctx", async () => {
  const code = "console.log(typeof ctx); return input.numbers.map((n: number) => n ** 2)";
  expect(await output("run_code", { code, input: { numbers: [2, 3] } })).toEqual({
    value: [4, 9],
    logs: ["undefined"],
  });
});

test("preview_page stores a page that only its caller can read", async () => {
  const page = await output("preview_page", { html: "<h1>你好</h1>", title: "</title>" });
  expect(page.media_type).toBe("text/html");
  const read = { name: "read_artifact", arguments: JSON.stringify({ artifact_id: page.artifact_id }) };
  const body = { tool_calls: [{ id: "1", type: "function", function: read }] };
  const readAs = async (caller) => (await caller.request("POST", "/tool-calls", { body })).body.calls[0];
  expect(JSON.stringify((await readAs(agent)).output)).toContain("&lt;/title></title>\\n<h1>你好</h1>");
  expect((await readAs(agent.with({ "x-user-id": "tom" }))).error.kind).toBe("not_found");
});

test("an admin's edit or removal of a sample connection stands after a restart", async () => {
  await server.connect("sample_mail", { type: "email", transport: "outbox", from: "me@mail.example" });
  await server.services.db.connection.delete({ where: { name: "sample_files" } });
  await server.restart();
  const { connections } = server.services;
  expect(connections.find("sample_files")).toBeUndefined();
  expect(connections.find("sample_mail").open.settings.from).toBe("me@mail.example");
  expect(await rows("SELECT count(*)::int FROM employees")).toEqual([{ count: 7 }]);
});

test("a new agent can make the README's call, and can neither send email nor run code", async () => {
  const stranger = await server.agent("stranger");
  await output("query_knowledge_base", { question: "How many days of leave do I get?" }, stranger);
  for (const name of ["send_email", "run_code"])
    expect((await stranger.request("POST", `/skills/${name}/call`, { body: {} })).status).toBe(404);
});

test("summarize_csv totals an upload, and keeps every group in a file", async () => {
  const lines = Array.from({ length: 25 }, (_, index) => `"Farm, ${index}",0.1\r\n`);
  const file = await upload("sales.csv", `\uFEFFcustomer,amount\r\n${lines.join("")}"Farm, 7",0.2\r\n`);
  const summary = await output("summarize_csv", { file, group_by: "customer" });
  expect(summary).toMatchObject({ rows: 26, group_count: 25, columns: [{ distinct: 25 }, { sum: 2.7 }] });
  expect(summary.groups).toHaveLength(20);
  const headers = { authorization: `Bearer ${agent.key}`, "x-user-id": "priya@larkfield.example" };
  const totals = await (
    await fetch(`${server.url}/api/v1/artifacts/${summary.totals_file}`, { headers })
  ).text();
  expect(totals).toMatch(/^customer,rows,amount\r\n"Farm, 7",2,0\.3\r\n(.*\r\n){24}$/);

  const padded = await upload("padded.csv", `amount;;\n${"1;;\n".repeat(100_000)}`);
  expect((await output("summarize_csv", { file: padded })).columns).toMatchObject([{ sum: 100_000 }]);

  const ragged = await agent.call("summarize_csv", { file: await upload("bad.csv", "a,b\n1,2,3\n") });
  expect(ragged.error).toMatchObject({ kind: "business", message: expect.stringContaining("line 2") });
});

test("find_meeting_time offers only time to come that is free in every calendar", async () => {
  const { attendees, slots } = await output("find_meeting_time", {
    attendees: ["Tom", "Priya", "tom"],
    minutes: 60,
    days: 14,
  });
  expect(attendees).toEqual(["Tom Brandt", "Priya Nair"]);
  expect(slots).toHaveLength(5);
  for (const { starts_at, free_until, local_times } of slots) {
    expect(Date.parse(starts_at)).toBeGreaterThan(Date.now() - 60_000);
    expect(Date.parse(free_until) - Date.parse(starts_at)).toBeGreaterThanOrEqual(3_600_000);
    const inLondon = new Date(starts_at).toLocaleString("sv", { timeZone: "Europe/London" }).slice(0, 16);
    expect(local_times[0].slice(4)).toBe(inLondon);
    const sql =
      "SELECT id FROM calendar_events WHERE employee_id IN (2, 3) AND ends_at > $1 AND starts_at < $2";
    expect(await rows(sql, starts_at, free_until)).toEqual([]);
  }
});

test("with no Python, the skills in Python wait and the rest are published", async () => {
  const bare = await startTestServer({
    SKILLYARD_SKILLS_DIR: SKILLS_DIR,
    SKILLYARD_PYTHON: "/nowhere/python",
  });
  onTestFinished(() => bare.close());
  const { items } = (await bare.admin("GET", "/folders")).body;
  const outcomes = Object.fromEntries(items.map(({ path, outcome }) => [path, outcome]));
  expect(outcomes).toMatchObject({
    find_meeting_time: "waiting",
    summarize_csv: "waiting",
    query_database: "published",
  });
});
