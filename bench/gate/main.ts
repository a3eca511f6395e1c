// Puts mutants and harmless rewrites of real skills through the release gate. docs/reference/measurements.md has the method.
import { availableParallelism } from "node:os";
import { Command, InvalidArgumentError, Option } from "commander";
import { Semaphore } from "es-toolkit";
import { percent } from "@/bench/search/table";
import { messageOf } from "@/lib/platform/failure";
import { runProgram } from "@/tooling/run-program";
import { startPostgres } from "@/tooling/start-postgres";
import { describeCase, printReport } from "./print-report";
import { type Case, runSubject } from "./run-subject";
import { scoreOf } from "./score";
import { BUNDLED_SUBJECTS, LEFT_OUT } from "./subjects/bundled-subjects";
import { SHOP_SUBJECTS } from "./subjects/shop-subjects";
import type { Subject } from "./subjects/subject";

const MUTANTS_EACH = 20;
const REWRITES_EACH = 5;
const LEAST_EXPOSED = 300;
const LEAST_HARMLESS = 100;
const LEAST_PASSING = 0.95;
const SUBJECTS = [...SHOP_SUBJECTS, ...BUNDLED_SUBJECTS];

function readShare(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError("Give a number above 0, such as 0.25.");
  return Number(text);
}

const {
  subject: names,
  seed,
  share,
  only,
  quick,
} = new Command("npm run bench:gate --")
  .addOption(
    new Option("--subject <names...>", "only these skills").choices(SUBJECTS.map(({ name }) => name)),
  )
  .option("--seed <text>", "picks the calls, the mutants and the rewrites", "1")
  .option("--share <number>", "scales how many mutants and rewrites each skill gets", readShare, 1)
  .addOption(new Option("--only <what>", "leaves the other out").choices(["mutants", "rewrites"]))
  .option("--quick", "a very wide margin, and a few calls")
  .parse()
  .opts<{ subject?: string[]; seed: string; share: number; only?: string; quick?: boolean }>();

if (!(await runProgram("tsx", ["scripts/build.ts", "--no-console"]))) process.exit(1);

// Postgres takes far less computing than a database embedded in each server.
const postgres = await startPostgres();
process.env.TEST_DATABASE_URL = postgres.url;

const plan = {
  seed,
  quick,
  mutants: only === "rewrites" ? 0 : Math.ceil(MUTANTS_EACH * share),
  rewrites: only === "mutants" ? 0 : Math.ceil(REWRITES_EACH * share),
};
// A server often waits for its next look at the queue, so there are more servers than cores.
const servers = new Semaphore(Math.min(8, availableParallelism() + 1));
const broken: string[] = [];

async function run(subject: Subject): Promise<Case[]> {
  await servers.acquire();
  const began = performance.now();
  try {
    const cases = await runSubject(subject, plan);
    const { exposed, promoted, harmless, stopped } = scoreOf(cases);
    const seconds = Math.round((performance.now() - began) / 1000);
    console.log(
      `${subject.name}: ${promoted.length} of ${exposed.length} mutants promoted, ${stopped.length} of ${harmless.length} rewrites stopped (${seconds} s)`,
    );
    for (const miss of [...promoted, ...stopped]) console.log(`  - ${describeCase(miss)}`);
    return cases;
  } catch (error) {
    console.error(`${subject.name} could not be measured: ${messageOf(error)}`);
    broken.push(subject.name);
    return [];
  } finally {
    servers.release();
  }
}

for (const [name, why] of Object.entries(LEFT_OUT)) console.log(`${name} is left out: ${why}.`);
const cases = (
  await Promise.all(SUBJECTS.filter(({ name }) => names?.includes(name) ?? true).map(run))
).flat();
postgres.stop();
printReport(cases);

const { exposed, promoted, harmless, stopped, failedControls } = scoreOf(cases);
const passed = harmless.length - stopped.length;
const isWhole = !names && !only && !quick && share >= 1;
console.log(`\nSeed ${seed}, ${Math.round(process.uptime() / 60)} minutes.`);
console.log(`Promoted: ${promoted.length} of ${exposed.length} exposed mutants.`);
console.log(
  `Passed with no person: ${passed} of ${harmless.length} harmless rewrites (${percent(passed / harmless.length)}%).`,
);
const misses = [
  promoted.length > 0 && "No exposed mutant may be promoted.",
  passed < LEAST_PASSING * harmless.length && `At least ${LEAST_PASSING * 100}% of the rewrites must pass.`,
  isWhole && exposed.length < LEAST_EXPOSED && `It takes at least ${LEAST_EXPOSED} exposed mutants.`,
  isWhole && harmless.length < LEAST_HARMLESS && `It takes at least ${LEAST_HARMLESS} harmless rewrites.`,
  failedControls.length > 0 && "An equal version must pass on every skill.",
  broken.length > 0 && `Not measured: ${broken.join(", ")}.`,
].filter(Boolean);
for (const miss of misses) console.log(`Missed. ${miss}`);
process.exitCode = misses.length > 0 ? 1 : 0;
