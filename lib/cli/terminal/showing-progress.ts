import type { Progress } from "@/lib/processes/packages/work";
import { harmlessLine } from "./harmless";

const POLL_MS = 400;

/** Waits for `work`, and meanwhile tells standard error of each new step of its packages. */
export async function showingProgress<Result>(
  work: Promise<Result>,
  read: () => Promise<Progress[]>,
): Promise<Result> {
  const told = new Set<string>();
  let isOver = false;
  let timer = setTimeout(tell, POLL_MS);

  async function tell(): Promise<void> {
    // A server that cannot say is not asked again.
    const items = await read().catch(() => undefined);
    if (isOver || !items) return;
    for (const { skills, message } of items) {
      const line = `${skills.join(", ")}: ${message}…`;
      if (!told.has(line)) process.stderr.write(`${harmlessLine(line)}\n`);
      told.add(line);
    }
    timer = setTimeout(tell, POLL_MS);
  }

  return work.finally(() => {
    isOver = true;
    clearTimeout(timer);
  });
}
