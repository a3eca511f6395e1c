import type { Prisma } from "@/lib/platform/database/db";
import { Refusal } from "@/lib/platform/refusal";
import type { PublishedSkill } from "@/lib/routing/catalogue-skill";
import type { RoutingServices } from "@/lib/routing/services";
import { requireSkill, type SkillRow } from "@/lib/skills/find-skill";
import { redirectOf } from "@/lib/skills/redirect";

/** The skills that agents can be offered for their own sake. */
export const SCORABLE = {
  state: "active",
  stableId: { not: null },
  redirect: null,
  kind: "tool",
} satisfies Prisma.SkillWhereInput;

export type Scorable = { skill: PublishedSkill; skillId: string; versionId: string; revision: number };

function whyUnscorable(row: SkillRow): string | undefined {
  if (row.state !== "active") return `"${row.name}" is ${row.state}. It is scored once it is active again.`;
  if (!row.stable) return `"${row.name}" is not published. Publish a version to have it scored.`;
  if (row.kind !== "tool") return `"${row.name}" is a ${row.kind}, and only tools are scored.`;
  const successor = redirectOf(row)?.successor;
  return successor && `"${row.name}" redirects to "${successor}". See that skill's scores.`;
}

/** The skill with its stable version, or the reason why it has no scores. */
export async function findScorable(
  { db, catalogue, changes }: RoutingServices,
  name: string,
): Promise<Scorable | { name: string; reason: string }> {
  const row = await requireSkill(db, name);
  const reason = whyUnscorable(row);
  if (reason) return { name: row.name, reason };
  const isCurrent = (): boolean => {
    const known = catalogue.find(name);
    return known?.state === "active" && known.stable?.version === row.stable?.version;
  };
  if (!isCurrent()) await changes.sync();
  if (!isCurrent()) throw new Refusal(409, `"${row.name}" has just changed. Ask again.`);
  const skill = catalogue.find(name) as PublishedSkill;
  return { skill, skillId: row.id, versionId: row.stableId as string, revision: row.revision };
}
