import type { Pool } from "pg";
import { Failure, messageOf } from "@/lib/platform/failure";

const MARK = "Seeded by Skillyard";

/** The mark commits with the seed, so a seed that fails or is cut short runs again next time. */
export async function seedOnce(pool: Pool, seed: string): Promise<void> {
  const { rows } = await pool.query<{ mark: string | null }>(
    "SELECT shobj_description(oid, 'pg_database') AS mark FROM pg_database WHERE datname = current_database()",
  );
  if (rows[0]?.mark === MARK) return;
  await pool.query("BEGIN");
  await pool.query(seed).catch((error: unknown) => {
    throw new Failure("upstream", "sql.seed_failed", { reason: messageOf(error) });
  });
  await pool.query(`COMMENT ON DATABASE postgres IS '${MARK}'; COMMIT`);
  await pool.query("DISCARD ALL");
}
