import type { Platform } from "./platform";

export type Count = { count: number; resetsAt: Date };

/** Adds one, atomically across replicas. The first count starts a window of `windowMs`. */
export async function addToCounter({ pool, now }: Platform, key: string, windowMs: number): Promise<Count> {
  const at = now();
  const { rows } = await pool.query<Count>(
    `INSERT INTO counters AS c (key, count, resets_at) VALUES ($1, 1, $3)
     ON CONFLICT (key) DO UPDATE SET
       count = CASE WHEN c.resets_at <= $2 THEN 1 ELSE c.count + 1 END,
       resets_at = CASE WHEN c.resets_at <= $2 THEN $3 ELSE c.resets_at END
     RETURNING count, resets_at AS "resetsAt"`,
    [key, at, new Date(at.getTime() + windowMs)],
  );
  return rows[0] as Count;
}

/** What a refusal for too many requests says. */
export type Excess = { max: number; seconds: number; retryAfterSeconds: number };

/** Counts one request. Undefined while there have been at most `max` in the window. */
export async function chargeRate(
  platform: Platform,
  key: string,
  max: number,
  windowMs = 60_000,
): Promise<Excess | undefined> {
  const { count, resetsAt } = await addToCounter(platform, key, windowMs);
  if (count <= max) return undefined;
  const seconds = secondsUntil(resetsAt, platform.now());
  return { max, seconds, retryAfterSeconds: seconds };
}

export async function clearCounter({ db }: Platform, key: string): Promise<void> {
  await db.counter.deleteMany({ where: { key } });
}

export function secondsUntil(time: Date, now: Date): number {
  return Math.max(1, Math.ceil((time.getTime() - now.getTime()) / 1000));
}
