import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import type { Transaction } from "@/lib/platform/database/db";
import { demandMember, isMember, isOpenTo } from "./membership";

/** `also` are other teams that have a part in it. */
type Owned = { name: string; team: string; also?: (team: string) => boolean };

const owner = { select: { name: true, team: true } } as const;

const idsAmong = (given: string[]): string[] => given.filter((id) => z.guid().safeParse(id).success);

function skills(db: Transaction, names: string[]): Promise<Owned[]> {
  return db.skill.findMany({ where: { key: { in: names.map((name) => name.toLowerCase()) } }, ...owner });
}

function agents(db: Transaction, names: string[]): Promise<Owned[]> {
  return db.agent.findMany({ where: { name: { in: names } }, ...owner });
}

/** Of calls, by id. One that named no skill belongs to its agent's team. */
function callOwners(
  db: Transaction,
  ids: string[],
): Promise<(Owned & { agentTeam: string | null; deciders: string[] })[]> {
  return db.$queryRaw`
    SELECT calls.skill AS name, COALESCE(skills.team, agents.team, 'default') AS team, agents.team AS "agentTeam",
      ARRAY(SELECT team FROM approvals, unnest(guards) AS guard, skills AS guarded
        WHERE call_id = calls.id AND guarded.key = lower(guard)) AS deciders
    FROM calls LEFT JOIN skills ON skills.key = lower(calls.skill) LEFT JOIN agents ON agents.id::text = calls.caller_id
    WHERE calls.id = ANY(${idsAmong(ids)}::uuid[])`;
}

/** How to find whose a thing is. What does not exist is nobody's, and the verb says so itself. */
const OWNERS = {
  skill: skills,
  agent: agents,
  connection: (db, names) => db.connection.findMany({ where: { name: { in: names } }, ...owner }),
  /** Also those of the teams that it is shared with. */
  usableConnection: async (db, names) =>
    (await db.connection.findMany({ where: { name: { in: names } }, omit: { sealed: true } })).map((row) => ({
      ...row,
      also: (team) => isOpenTo(row, team),
    })),
  call: callOwners,
  /** Also those of the teams that decide it. */
  approval: async (db, ids) =>
    (await callOwners(db, ids)).map((call) => ({ ...call, also: (team) => call.deciders.includes(team) })),
  /** Also those of the calling agent's team and of the teams that decide its approval, who are shown its outline. */
  callOutline: async (db, ids) =>
    (await callOwners(db, ids)).map((call) => ({
      ...call,
      also: (team) => team === call.agentTeam || call.deciders.includes(team),
    })),
  /** The skill's team's, and that of the agent that it asks for. */
  request: async (db, ids) => {
    const where = { id: { in: idsAmong(ids) } };
    const rows = await db.skillRequest.findMany({ where, select: { skill: owner, agent: owner } });
    return rows.map(({ skill, agent }) => ({ ...skill, also: (team) => team === agent?.team }));
  },
  /** An outbox's message is its skill's team's. An alert's is that of its connection. */
  message: (db, ids) => db.$queryRaw`
    SELECT COALESCE(skills.name, m.connection) AS name, COALESCE(skills.team, connections.team, 'default') AS team
    FROM outbox_messages AS m LEFT JOIN skills ON skills.key = lower(m.skill)
      LEFT JOIN connections ON connections.name = m.connection
    WHERE m.id = ANY(${idsAmong(ids)}::uuid[])`,
  /** By its path in the skills directory. One that holds no skill, such as `_shared`, is the default team's. */
  folder: (db, paths) => db.$queryRaw`
    SELECT path AS name, COALESCE(skills.team, 'default') AS team
    FROM skill_folders LEFT JOIN skills ON skills.key = lower(skill_folders.skill) WHERE path = ANY(${paths})`,
  /** A decision on a zombie: its skill, and a merge's target. */
  decision: async (db, ids) => {
    const where = { id: { in: idsAmong(ids) } };
    const rows = await db.zombieDecision.findMany({ where, select: { skill: owner, target: owner } });
    return rows.flatMap(({ skill, target }) => (target ? [skill, target] : [skill]));
  },
  /** Its agent's team's. */
  search: (db, ids) => db.$queryRaw<Owned[]>`
    SELECT agent AS name, COALESCE(agents.team, 'default') AS team
    FROM searches LEFT JOIN agents ON agents.name = agent WHERE searches.id = ANY(${idsAmong(ids)}::uuid[])`,
  improvement: async (db, ids) => {
    const rows = await db.improvement.findMany({
      where: { id: { in: idsAmong(ids) } },
      select: { skill: true },
    });
    return skills(
      db,
      rows.map(({ skill }) => skill),
    );
  },
  /** Its agent's team's, and that of each skill that it is about. */
  evaluation: async (db, ids) => {
    const where = { id: { in: idsAmong(ids) } };
    const rows = await db.evaluation.findMany({ where, select: { agent: owner, skills: true } });
    return Promise.all(
      rows.map(async (row) => {
        const teams = (await skills(db, row.skills)).map(({ team }) => team);
        return { ...row.agent, also: (team: string) => teams.includes(team) };
      }),
    );
  },
} satisfies Record<string, (db: Transaction, names: string[]) => Promise<Owned[]>>;

type Names = string | (string | undefined)[] | null | undefined;

type NamingField<Input> = {
  [Field in keyof Input]-?: Input[Field] extends Names ? Field : never;
}[keyof Input];

/**
 * Which teams' members may run a verb.
 * - `{ skill: "name" }`: those of the team that owns what this field of the input names, or this function finds in it.
 * - `sifted`: any. It reaches several teams' things, and `run` keeps to the actor's.
 * - `own`: any. It reaches only what is the actor's alone.
 * - `open`: any. It shows only what exists, whose it is and its counts, and changes nothing of a team's.
 */
export type Scope<Input> =
  | "open"
  | "own"
  | "sifted"
  | { [Kind in keyof typeof OWNERS]?: NamingField<Input> | ((input: Input) => Names) };

export async function demandScope<Input>(
  db: Transaction,
  actor: Actor,
  scope: Scope<Input>,
  input: Input,
): Promise<void> {
  if (typeof scope === "string" || actor.role === "admin") return;
  for (const [kind, pick] of Object.entries(scope)) {
    const given = (typeof pick === "function" ? pick(input) : input[pick as keyof Input]) as Names;
    // The database refuses a NUL, and no name holds one.
    const names = [given].flat().filter((name): name is string => Boolean(name && !name.includes("\0")));
    const things: Owned[] = names.length > 0 ? await OWNERS[kind as keyof typeof OWNERS](db, names) : [];
    for (const thing of things) {
      if (!isMember(actor, thing.team) && !(thing.also && actor.teams.some(thing.also)))
        demandMember(actor, thing);
    }
  }
}
