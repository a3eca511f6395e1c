import type { Prisma } from "@/lib/platform/database/db";
import { type Message, say } from "@/lib/platform/message";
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

function whyUnscorable(row: SkillRow): Message | undefined {
  if (row.state !== "active") return say("quality.inactive", { name: row.name, state: row.state });
  if (!row.stable) return say("quality.unpublished", { name: row.name });
  if (row.kind !== "tool") return say("quality.not_a_tool", { name: row.name, kind: row.kind });
  const successor = redirectOf(row)?.successor;
  return successor ? say("quality.redirects", { name: row.name, successor }) : undefined;
}

/** The skill with its stable version, or the reason why it has no scores. */
export async function findScorable(
  { db, catalogue, changes }: RoutingServices,
  name: string,
): Promise<Scorable | { name: string; reason: Message }> {
  const row = await requireSkill(db, name);
  const reason = whyUnscorable(row);
  if (reason) return { name: row.name, reason };
  const isCurrent = (): boolean => {
    const known = catalogue.find(name);
    return known?.state === "active" && known.stable?.version === row.stable?.version;
  };
  if (!isCurrent()) await changes.sync();
  if (!isCurrent()) throw new Refusal(409, "quality.just_changed", { name: row.name });
  const skill = catalogue.find(name) as PublishedSkill;
  return { skill, skillId: row.id, versionId: row.stableId as string, revision: row.revision };
}
