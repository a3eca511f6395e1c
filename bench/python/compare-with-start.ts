import { execFileSync } from "node:child_process";
import { median } from "es-toolkit";
import { type Library, pythonFields, timeRuns } from "./library";

const ROUNDS = 5;
const CALLS = 100;
const STARTS = 5;

/** The two take turns. Python is started from the skill's own environment, with no shim and with its bytecode cached. */
export async function compareWithStart(
  { publish, call }: Library,
  module: string,
  answer: string,
  target: number,
): Promise<boolean> {
  const requirements = module === "json" ? undefined : module;
  await publish(`uses_${module}`, pythonFields(module, answer, requirements));
  await publish(`where_${module}`, pythonFields("sys", "sys.executable", requirements));
  const python = String(await call(`where_${module}`));
  const start = (): unknown => execFileSync(python, ["-c", `import ${module}`]);
  const ask = (): Promise<unknown> => call(`uses_${module}`);
  await timeRuns(2, start);
  await timeRuns(CALLS, ask);

  const rounds: { called: number; started: number }[] = [];
  while (rounds.length < ROUNDS)
    rounds.push({
      started: median(await timeRuns(STARTS, start)),
      called: median(await timeRuns(CALLS, ask)),
    });
  const ratio = median(rounds.map(({ called, started }) => called / started));
  const middle = (key: "called" | "started"): string => median(rounds.map((round) => round[key])).toFixed(1);
  console.log(
    `With ${module}: a call takes ${middle("called")} ms, and starting Python to import it ${middle("started")} ms. ` +
      `The ratio is ${ratio.toFixed(3)} (the target is under ${target}).`,
  );
  return ratio < target;
}
