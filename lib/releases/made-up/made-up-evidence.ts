import { z } from "zod";
import type { Transaction } from "@/lib/platform/database/db";
import { say } from "@/lib/platform/message";
import type { Concern } from "@/lib/releases/gate/concerns";
import type { RolloutRow } from "@/lib/skills/rollouts/rollout";

export const madeUpSchema = z.object({
  tried: z.int(),
  failures: z
    .array(z.object({ input: z.string().describe("As JSON text, cut if it is long."), kind: z.string() }))
    .describe("Those on which staging failed twice, and stable did not."),
});

export type MadeUp = z.output<typeof madeUpSchema>;

export const NONE_MADE_UP: MadeUp = { tried: 0, failures: [] };

/** Undefined until they have been tried. */
export async function readMadeUp(db: Transaction, { id }: RolloutRow): Promise<MadeUp | undefined> {
  const found = await db.rolloutReplay.findUnique({ where: { rolloutId: id } });
  return found?.madeUp ? (JSON.parse(found.madeUp) as MadeUp) : undefined;
}

/** This is all that the gate reads of them, so they can hold a version and never help it. */
export function madeUpConcerns(madeUp: MadeUp | undefined): Concern[] {
  const failures = madeUp?.failures ?? [];
  const [first] = failures;
  if (!first) return [];
  return [{ key: "review: made-up inputs", ...say("concern.made_up", { count: failures.length, ...first }) }];
}
