import { z } from "zod";
import type { Setting } from "@/lib/platform/settings";
import { DAY_MS } from "@/lib/platform/time-range";

export const zombieDaysSchema = z.int().min(1).max(365);

/** How long a published skill may go without a live call. */
export const ZOMBIE_DAYS: Setting<number> = { key: "zombie_days", schema: zombieDaysSchema.default(7) };

export type SignsOfLife = {
  /** When it was first published, or last restored. Undefined unless agents can call it now. */
  publishedSince: Date | undefined;
  lastCalledAt: Date | undefined;
  /** The last call to a name that redirects to it, which is logged under that name. */
  lastRedirectedAt?: Date;
  /** Nested calls are logged under the outer skill, so its own count says nothing. */
  calledByOthers: boolean;
};

/** When it became a zombie, or will if nobody calls it. Undefined for a skill that cannot be one. */
export function zombieFrom(signs: SignsOfLife, days: number): Date | undefined {
  const { publishedSince, lastCalledAt, lastRedirectedAt, calledByOthers } = signs;
  if (!publishedSince || calledByOthers) return undefined;
  const times = [publishedSince, lastCalledAt, lastRedirectedAt].map((time) => time?.getTime() ?? 0);
  return new Date(Math.max(...times) + days * DAY_MS);
}

export function isZombie(signs: SignsOfLife, now: Date, days: number): boolean {
  const from = zombieFrom(signs, days);
  return from !== undefined && from <= now;
}
