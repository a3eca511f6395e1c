import { setTimeout as sleep } from "node:timers/promises";
import { range, sumBy } from "es-toolkit";
import { residentProcesses } from "@/bench/soak/resident-memory";
import { type Library, pythonFields } from "./library";

const MOST_GROWTH = 1.25;

/** What Python's processes hold at rest, once 20 skills have each been called, and once 200 have. Every tenth uses pandas. */
export async function measureIdle({ publish, call }: Library, server: number): Promise<boolean> {
  async function idleAfter(from: number, to: number): Promise<number> {
    for (const n of range(from, to)) {
      const module = n % 10 === 0 ? "pandas" : "json";
      await publish(`idle_${n}`, pythonFields(module, String(n), module === "pandas" ? module : undefined));
      await call(`idle_${n}`);
    }
    await sleep(1_000);
    const python = residentProcesses(server).filter(({ command }) => /run_(warden|calls)\.py/.test(command));
    const megabytes = sumBy(python, (each) => each.megabytes);
    console.log(
      `With ${to} skills: ${python.length} processes hold ${megabytes} MB, counting shared pages in each.`,
    );
    return megabytes;
  }
  const few = await idleAfter(0, 20);
  return (await idleAfter(20, 200)) <= few * MOST_GROWTH;
}
