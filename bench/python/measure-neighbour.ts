import { median, range } from "es-toolkit";
import { type Library, pythonFields, timeRuns } from "./library";

const AT_ONCE = 32;
const CALLS = 300;
const MOST_SLOWDOWN = 5;

const LOADS = { "that compute": "sum(range(30_000_000))", "that end at once": "1" };

const describe = (times: number[]): string =>
  `${median(times).toFixed(1)} ms (at worst ${Math.max(...times).toFixed(0)})`;

/** A TypeScript skill's time by itself, and while Python calls keep every place taken. */
export async function measureNeighbour({ publish, call }: Library): Promise<boolean> {
  await publish("neighbour", { files: { "main.ts": "export const run = () => 1;" } });
  const ask = (): Promise<unknown> => call("neighbour");
  await timeRuns(CALLS, ask);
  let isMet = true;
  for (const [kind, answer] of Object.entries(LOADS)) {
    await publish("load", { ...pythonFields("json", answer), timeout_ms: 300_000 });
    const alone = await timeRuns(CALLS, ask);
    let isOver = false;
    const load = range(AT_ONCE).map(async () => {
      while (!isOver) await call("load");
    });
    const beside = await timeRuns(CALLS, ask);
    isOver = true;
    await Promise.all(load);
    console.log(
      `Another skill takes ${describe(alone)} alone, and ${describe(beside)} beside ${AT_ONCE} Python calls ${kind}.`,
    );
    isMet &&= median(beside) <= MOST_SLOWDOWN * median(alone);
  }
  return isMet;
}
