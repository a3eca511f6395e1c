import { messageOf } from "@/lib/platform/failure";
import { httpClients, uvTool } from "@/tooling/python-tools";
import { runProgram } from "@/tooling/run-program";
import { checkPython } from "./check-python";
import { ensurePython } from "./ensure-python";
import { describeStage, describeTally, sumOf, type Tally, tallyOf } from "./tally";

const results = new Map<string, Tally>();

async function record(title: string, run: () => Promise<Tally>): Promise<boolean> {
  const began = performance.now();
  const tally = await run().catch((error: unknown) => {
    console.error(messageOf(error));
    return tallyOf(false);
  });
  results.set(`${title}, ${Math.round((performance.now() - began) / 1_000)} s`, tally);
  return tally.failed === 0;
}

/** A stage that breaks counts as one failure, and the later ones still run. */
export function stage(title: string, run: () => Promise<Tally>): Promise<boolean> {
  console.log(`\n== ${title}`);
  return record(title, run);
}

/** A program that may run beside other stages. What it prints is shown at its end, in one piece. */
export function check(title: string, command: string, ...args: string[]): Promise<boolean> {
  return quietly(title, (output) => runProgram(command, args, {}, output));
}

function quietly(title: string, run: (output: Buffer[]) => Promise<boolean>): Promise<boolean> {
  return record(title, async () => {
    const output: Buffer[] = [];
    const succeeded = await run(output);
    process.stdout.write(`\n== ${title}\n${Buffer.concat(output)}`);
    return tallyOf(succeeded);
  });
}

export function setUpPython(): Promise<boolean> {
  return stage("Python", async () => {
    await ensurePython();
    await httpClients();
    await uvTool();
    return tallyOf(true);
  });
}

export function checkLintAndTypes(): Promise<unknown> {
  return Promise.all([
    check("Lint, format and imports between rooms", "biome", "check", "--error-on-warnings"),
    check("Types", "tsc"),
    quietly("Python's lint, format and types", (kept) => checkPython({ kept })),
  ]);
}

export function skip(title: string, reason: string): void {
  results.set(`${title}: ${reason}`, { passed: 0, failed: 0, skipped: 1 });
}

/** Prints each stage's result, and the total as the last line. */
export function finish(): void {
  console.log();
  for (const [title, tally] of results) console.log(describeStage(title, tally));
  const total = sumOf([...results.values()]);
  console.log(describeTally(total));
  process.exitCode = total.failed > 0 ? 1 : 0;
}
