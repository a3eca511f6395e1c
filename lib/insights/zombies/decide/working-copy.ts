import { isDeepStrictEqual } from "node:util";
import type { Transaction } from "@/lib/platform/database/db";
import { Refusal } from "@/lib/platform/refusal";
import type { CatalogueSkill } from "@/lib/routing/catalogue-skill";
import { CHANNELS, type Channel, type SkillState } from "@/lib/skills/document";
import { findSkills, type SkillRow, skillKey } from "@/lib/skills/find-skill";
import { storedDefinition } from "@/lib/skills/read-document";
import { type Redirect, redirectingDefinition, redirectOf } from "@/lib/skills/redirect";
import type { Versions } from "./triggers";

/** A skill as it is stored (`row`, `stored`), and as a plan will leave it (the rest). */
export type WorkingCopy = {
  readonly row: SkillRow;
  readonly stored: Versions;
  versions: Versions;
  state: SkillState;
  redirect: Redirect | undefined;
};

export type WorkingCopies = { all: WorkingCopy[]; of: (name: string) => WorkingCopy };

/** In the order given. Refuses a name that no skill has. */
export async function openCopies(db: Transaction, names: string[]): Promise<WorkingCopies> {
  const rows = await findSkills(db, names);
  const unknown = names.find((name) => !rows.has(skillKey(name)));
  if (unknown) throw new Refusal(404, "decision.unknown_skill", { name: unknown });
  const ids = [...rows.values()].flatMap((row) => CHANNELS.flatMap((channel) => row[`${channel}Id`] ?? []));
  const documents = await db.skillVersion.findMany({
    where: { id: { in: ids } },
    select: { id: true, document: true },
  });
  const definitions = new Map(documents.map((version) => [version.id, storedDefinition(version)]));
  const copies = new Map<string, WorkingCopy>();
  for (const key of new Set(names.map(skillKey))) {
    const row = rows.get(key) as SkillRow;
    const stored: Versions = {};
    for (const channel of CHANNELS) stored[channel] = definitions.get(row[`${channel}Id`] ?? "");
    copies.set(key, { row, stored, versions: stored, state: row.state, redirect: redirectOf(row) });
  }
  return { all: [...copies.values()], of: (name) => copies.get(skillKey(name)) as WorkingCopy };
}

export function rewrites({ stored, versions }: WorkingCopy, channel: Channel): boolean {
  return !isDeepStrictEqual(stored[channel]?.trigger, versions[channel]?.trigger);
}

/** As the catalogue will hold it. */
export function afterwards({ row, versions, state, redirect }: WorkingCopy): CatalogueSkill {
  const { name, team, sharedWith, allowedAgents, allowedRoles, isSample } = row;
  const { stable } = versions;
  const definition = stable && redirect ? redirectingDefinition(stable, redirect) : stable;
  const release = definition && {
    version: "",
    definition,
    successor: redirect?.successor,
    merged: redirect?.merged,
  };
  return { name, state, team, sharedWith, allowedAgents, allowedRoles, isSample, stable: release };
}
