import type { KeyedEvent } from "@/lib/alerts/alert-event";
import { lowestIdAt } from "@/lib/calls/call-id";
import type { Platform } from "@/lib/platform/platform";

const BATCH = 1_000;

type Row = {
  key: string;
  id: string;
  at: Date;
  skill: string;
  version: string;
  agent: string;
  expires: Date;
};

// A confirmation is for the agent's own user to give, so it alerts nobody here.
const NOT_YET_MARKED = `
  SELECT 'approval ' || c.id AS key, c.id, c.started_at AS at, c.skill, c.version, c.agent, a.expires_at AS expires
  FROM approvals a JOIN calls c ON c.id = a.call_id
  WHERE a.decision IS NULL AND a.kind = 'human' AND a.call_id >= $1 AND c.id >= $1 AND a.expires_at > $2
    AND NOT EXISTS (SELECT FROM alert_marks m WHERE m.key = 'approval ' || a.call_id)
  ORDER BY a.call_id LIMIT ${BATCH}`;

/** The calls since `from` that wait for an operator, and have not been dealt with. */
export async function waitingApprovals({ pool, now }: Platform, from: Date): Promise<KeyedEvent[]> {
  const { rows } = await pool.query<Row>(NOT_YET_MARKED, [lowestIdAt(from), now()]);
  return rows.map(({ key, id, at, skill, version, agent, expires }) => ({
    key,
    type: "approval.requested",
    at: at.toISOString(),
    skill,
    summary: `${agent ? `The agent ${agent}` : "A call from the console"} asks to run ${skill} ${version}.`,
    path: `/approvals?call=${id}`,
    facts: { call_id: id, version, agent, expires_at: expires.toISOString() },
  }));
}
