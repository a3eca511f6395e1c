import { hash } from "node:crypto";
import type { Transaction } from "@/lib/platform/database/db";

/** How often an agent took these skills in one hour. */
export type Listing = { agent: string; hour: Date; skills: string[]; times: number };

/** A list that is known costs one counter, however many skills it holds. */
export async function addListings(tx: Transaction, listings: Listing[]): Promise<void> {
  if (listings.length === 0) return;
  const rows = listings.map((listing) => ({
    ...listing,
    id: hash("sha256", `${listing.agent}\n${listing.skills.join("\n")}`, "base64url"),
  }));
  const stored = await tx.toolList.findMany({
    where: { id: { in: rows.map(({ id }) => id) } },
    select: { id: true },
  });
  const known = new Set(stored.map(({ id }) => id));
  const fresh = rows.filter(({ id }) => !known.has(id));
  if (fresh.length > 0) {
    await tx.$executeRaw`
      INSERT INTO tool_lists (id, agent, skills)
      SELECT * FROM json_to_recordset(${JSON.stringify(fresh)}::json) AS l(id text, agent text, skills text[])
      ORDER BY id ON CONFLICT DO NOTHING`;
  }
  const counts = rows.map(({ hour, id, times }) => ({ hour, id, times }));
  await tx.$executeRaw`
    INSERT INTO listing_rollups AS r (hour, list_id, times)
    SELECT * FROM json_to_recordset(${JSON.stringify(counts)}::json) AS c(hour timestamptz, id text, times int)
    ORDER BY hour, id ON CONFLICT (hour, list_id) DO UPDATE SET times = r.times + excluded.times`;
}
