import type { BenchDice } from "@/bench/gate/bench-dice";
import { DAY_MS } from "@/lib/platform/time-range";
import type { Subject } from "./subject";

export const LEFT_OUT = {
  fetch_page: "a free URL may not lead to loopback, so no mock can serve it",
  weekly_report: "it has only 8 distinct inputs, too few for any version to pass",
  find_meeting_time: "it is in Python, and mutants are made of TypeScript",
  summarize_csv: "it is in Python too",
};

const EMPLOYEES = ["Priya", "Tom Brandt", "李娜", "Chen Wei", "chenjing@larkfield.example"];
const CANDIDATES = ["Daniel Reyes", "Hannah", "王芳", "Zhao Lei", "amara.diallo@mail.example"];
const SKILLS = ["TypeScript", "node js", "PostgreSQL", "React", "CSS", "SQL", "Python", "Go", "Figma"];
const TOPICS = "leave sick expenses hotels remote laptop password interview warranty gateway 报销 年假".split(
  " ",
);
const REMARKS = [
  "We agreed to ship the gateway on Friday.",
  "I'll check the sensor readings.",
  "Have we decided on the price?",
  "The gateway lost its readings again.",
  "我们决定下周发布。",
];

function words(dice: BenchDice): string {
  return dice.several(4, () => dice.pick(TOPICS)).join(" ");
}

function dayFromNow(days: number): string {
  return new Date(Date.now() + days * DAY_MS).toISOString().slice(0, 10);
}

function workingDay(dice: BenchDice): string {
  const day = dayFromNow(dice.between(3, 85));
  return new Date(day).getUTCDay() % 6 === 0 && dice.roll() < 0.9 ? workingDay(dice) : day;
}

function resume(dice: BenchDice): string {
  const from = dice.between(2005, 2018);
  return [
    dice.pick(["Ada Quinn", "Résumé\nInès Roux", "Name: Li Lei"]),
    `applicant${dice.below(1_000)}@mail.example, (020) 7946 ${dice.between(1_000, 9_999)}`,
    dice.pick([`${dice.between(1, 12)} years of experience`, `Experience\n${from} - ${from + 3} Engineer`]),
    `Skills\n${dice.several(5, () => dice.pick(SKILLS)).join(", ")}`,
    "Education\nBSc Physics",
  ].join("\n");
}

/** No call names today or tomorrow, whose meaning could change while the bench runs. */
export const BUNDLED_SUBJECTS: Subject[] = [
  {
    name: "create_task",
    call: (dice) => ({
      input: {
        title: dice.mostly(`Look into ${words(dice)}`, " ", "long ".repeat(50)),
        assignee: dice.mostly(dice.pick(EMPLOYEES), "Chen"),
        due: dice.mostly(dayFromNow(dice.between(3, 60)), dayFromNow(-3), "soon", undefined),
        priority: dice.pick(["low", "high", undefined]),
      },
    }),
  },
  {
    name: "get_weather",
    call: (dice) => ({
      input: {
        city: dice.mostly(`Town ${dice.below(5_000)}`, "Nowhere", "上海"),
        days: dice.mostly(dice.between(1, 4), 16, 17),
        units: dice.pick(["celsius", "fahrenheit"]),
      },
    }),
  },
  {
    name: "match_candidate",
    nested: ["parse_resume"],
    call: async (dice, upload) => ({
      input: {
        candidate: dice.mostly(undefined, dice.pick(CANDIDATES)),
        resume: await upload(resume(dice)),
        ...(dice.roll() < 0.5 && { candidate: dice.pick(CANDIDATES), resume: undefined }),
        job: dice.mostly(dice.pick(["engineer", "Backend", "data", undefined]), "Recruiter"),
      },
    }),
  },
  {
    name: "organize_files",
    call: (dice) => {
      const folder = `inbox-${dice.below(100_000)}`;
      const names = dice.several(3, () => dice.pick(["a.pdf", "b.CSV", "c.png", "notes", ".hidden"]));
      const paths = [...names, dice.pick(["Documents/a.pdf", "d.zip"])];
      return {
        input: { folder, by: dice.mostly("type", "month"), apply: dice.roll() < 0.7 },
        files: Object.fromEntries(paths.map((path) => [`${folder}/${path}`, path])),
      };
    },
  },
  {
    name: "parse_resume",
    call: async (dice, upload) => ({
      input: { resume: await upload(resume(dice)), use_model: dice.roll() < 0.3 },
    }),
  },
  {
    name: "preview_page",
    call: (dice) => ({
      input: {
        html: dice.mostly(`<p>${words(dice)} ${dice.below(1_000)}</p>`, " ", "<html><p>Whole</p></html>"),
        title: dice.mostly(words(dice), "Q&A <draft>", "!", undefined),
      },
    }),
  },
  {
    name: "query_database",
    call: (dice) => ({
      input: dice.mostly<Record<string, unknown>>(
        {
          sql: "SELECT project, hours FROM work_logs WHERE id > $1 ORDER BY id LIMIT $2",
          values: [dice.below(200), dice.between(1, 5)],
        },
        {},
        { sql: "DELETE FROM articles" },
      ),
    }),
  },
  {
    name: "query_knowledge_base",
    call: (dice) => ({
      input: {
        question: dice.mostly(words(dice), "what is it?"),
        limit: dice.mostly(dice.between(1, 4), 11),
      },
    }),
  },
  {
    name: "query_worklog",
    memoryKey: "worklog",
    call: (dice) => {
      const from = -dice.between(8, 34);
      const to = from + dice.mostly(dice.below(6), -1, 31);
      return { input: { employee: dice.pick(EMPLOYEES), from: dayFromNow(from), to: dayFromNow(to) } };
    },
  },
  {
    name: "run_code",
    call: (dice) => ({
      input: {
        code: dice.mostly(
          `console.log("go"); return input.n * ${dice.below(100)}`,
          "",
          "throw new Error('no')",
        ),
        input: { n: dice.below(1_000) },
      },
    }),
  },
  {
    name: "schedule_interview",
    call: (dice) => ({
      input: {
        candidate: dice.pick(CANDIDATES),
        date: dice.mostly(workingDay(dice), dayFromNow(-7)),
        time: dice.mostly(undefined, "9:30", "12:00", "16:00"),
        minutes: dice.mostly(dice.pick([15, 30, 45]), 10, 60, 240),
        interviewer: dice.pick([...EMPLOYEES, undefined]),
      },
    }),
  },
  {
    name: "search_web",
    call: (dice) => ({
      input: {
        query: dice.mostly(words(dice), "unanswered", " "),
        limit: dice.mostly(dice.between(1, 8), 25),
        time_range: dice.pick(["day", "year", undefined]),
      },
    }),
  },
  {
    name: "send_email",
    call: async (dice, upload) => ({
      input: {
        to: dice.several(2, () => `reader${dice.below(1_000)}@mail.example`),
        cc: dice.pick([["tom@larkfield.example"], undefined]),
        subject: dice.mostly(words(dice), "", "long ".repeat(50)),
        body: `About ${words(dice)}.`,
        attachments: dice.roll() < 0.1 ? [await upload(words(dice))] : undefined,
      },
    }),
  },
  {
    name: "summarize_chat",
    call: (dice) => ({
      input: {
        messages: dice.several(5, () => ({
          speaker: dice.pick(["Tom", "Maya"]),
          text: `${dice.pick(REMARKS)} It is about ${words(dice)}.`,
        })),
        max_points: dice.mostly(dice.between(1, 3), 11),
        use_model: dice.roll() < 0.3,
      },
    }),
  },
];
