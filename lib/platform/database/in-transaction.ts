import type { Pool, PoolClient } from "pg";

/** For raw SQL that goes round Prisma. `begin` opens the transaction. */
export async function inTransaction<Result>(
  pool: Pool,
  begin: string,
  work: (client: PoolClient) => Promise<Result>,
): Promise<Result> {
  const client = await pool.connect();
  try {
    await client.query(begin);
    const result = await work(client);
    await client.query("COMMIT");
    return result;
  } catch (error) {
    await Promise.allSettled([client.query("ROLLBACK")]);
    throw error;
  } finally {
    client.release();
  }
}
