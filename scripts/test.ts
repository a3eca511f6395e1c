// Every check in turn. With --postgres, the database tests run a second time on a real Postgres.
// With --package, a tarball is packed, installed and run.
import { messageOf } from "@/lib/platform/failure";
import { generateClient } from "@/tooling/build/generate-client";
import { runProgram } from "@/tooling/run-program";
import { startPostgres } from "@/tooling/start-postgres";
import { ensureBrowser } from "./testing/ensure-browser";
import { runPlaywright, runVitest } from "./testing/run-suites";
import { describeStage, describeTally, sumOf, type Tally, tallyOf } from "./testing/tally";

const results = new Map<string, Tally>();

/** A stage that breaks counts as one failure, and the later ones still run. */
async function stage(title: string, run: () => Promise<Tally>): Promise<boolean> {
  console.log(`\n== ${title}`);
  const began = performance.now();
  const tally = await run().catch((error: unknown) => {
    console.error(messageOf(error));
    return tallyOf(false);
  });
  results.set(`${title}, ${Math.round((performance.now() - began) / 1_000)} s`, tally);
  return tally.failed === 0;
}

function check(title: string, command: string, ...args: string[]): Promise<boolean> {
  return stage(title, async () => tallyOf(await runProgram(command, args)));
}

async function testOnPostgres(): Promise<Tally> {
  const postgres = await startPostgres();
  return runVitest([".db.test.ts"], { TEST_DATABASE_URL: postgres.url }).finally(postgres.stop);
}

await stage("Database client", () => generateClient().then(() => tallyOf(true)));
const hasBrowser = await stage("Browser", () => ensureBrowser().then(() => tallyOf(true)));
await check("Lint, format and imports between rooms", "biome", "check", "--error-on-warnings");
await check("Types", "tsc");
await check("Dead code", "knip");
await check("Generated text", "tsx", "scripts/generate.ts", "--check");
await check("Schema drift", "tsx", "scripts/check-drift.ts");
await stage("Vitest", () => runVitest());
if (process.argv.includes("--postgres")) await stage("Vitest on a real Postgres", testOnPostgres);
const isBuilt = await check("Production build", "tsx", "scripts/build.ts");
if (isBuilt && hasBrowser) await stage("Playwright", runPlaywright);
if (isBuilt && process.argv.includes("--package"))
  await check("Installed tarball", "tsx", "scripts/check-package.ts");

console.log();
for (const [title, tally] of results) console.log(describeStage(title, tally));
const total = sumOf([...results.values()]);
console.log(describeTally(total));
process.exitCode = total.failed > 0 ? 1 : 0;
