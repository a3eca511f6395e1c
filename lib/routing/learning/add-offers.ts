import type { Transaction } from "@/lib/platform/database/db";
import { startOfHour } from "@/lib/platform/time-range";

export type Offer = { at: Date; agent: string; offered: string[]; chosen: string[] };

type Rollup = { skill: string; hour: Date; agent: string; winner: string; times: number };

/** The `winner` of the rows that count every offer, whatever came of it. */
export const ANY_OUTCOME = "";

/** By how much each count changes when the searches `withdrawn` give way to those `added`. */
export function countOffers(added: Offer[], withdrawn: Offer[]): Rollup[] {
  const rollups = new Map<string, Rollup>();
  const count = ({ at, agent, offered, chosen }: Offer, by: number): void => {
    const hour = startOfHour(at).getTime();
    for (const skill of offered) {
      for (const winner of new Set([ANY_OUTCOME, ...(chosen.includes(skill) ? [skill] : chosen)])) {
        const key = `${skill}\n${hour}\n${agent}\n${winner}`;
        const rollup = rollups.get(key) ?? { skill, hour: new Date(hour), agent, winner, times: 0 };
        rollup.times += by;
        rollups.set(key, rollup);
      }
    }
  };
  for (const search of added) count(search, 1);
  for (const search of withdrawn) count(search, -1);
  return [...rollups.values()].filter(({ times }) => times !== 0);
}

/** Call it in the transaction that writes the searches. Rows are locked in order, so replicas cannot deadlock. */
export async function addOffers(tx: Transaction, added: Offer[], withdrawn: Offer[] = []): Promise<void> {
  const rollups = countOffers(added, withdrawn);
  if (rollups.length === 0) return;
  await tx.$executeRaw`
    INSERT INTO offer_rollups AS r (skill, hours, start, agent, winner, times)
    SELECT skill, hours, date_bin(hours * interval '1 hour', hour, 'epoch'), agent, winner, sum(times)
    FROM json_to_recordset(${JSON.stringify(rollups)}::json)
      AS t(skill text, hour timestamptz, agent text, winner text, times int), (VALUES (1), (24)) AS spans(hours)
    GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2, 3, 4, 5
    ON CONFLICT (skill, hours, start, agent, winner) DO UPDATE SET times = r.times + excluded.times`;
}
