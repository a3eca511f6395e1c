import type { Transaction } from "@/lib/platform/database/db";
import type { SkillDefinition, SkillKind } from "@/lib/skills/document";
import type { SkillRow, VersionRow } from "@/lib/skills/find-skill";
import { latestChannel } from "@/lib/skills/lineage/latest-channel";
import { storedDefinition } from "@/lib/skills/read-document";
import { snapshotOf, type ToolSnapshot, toolParam } from "./tool-snapshot";

/** A skill that stands for one tool, resource, template or prompt of a server. */
export type ToolSkill = {
  skill: SkillRow;
  tool: string;
  kind: SkillKind;
  /** Undefined for one that was written by hand. */
  base?: ToolSnapshot;
  /** The version that the editor would open, which holds the operator's latest edits. */
  latest: VersionRow;
  definition: SkillDefinition;
  draft: VersionRow | null;
  stable?: SkillDefinition;
};

function linkOf(
  definition: SkillDefinition,
  connection: string,
): Pick<ToolSkill, "tool" | "kind" | "base"> | undefined {
  const calls = definition.steps.filter((step) => step.action === "mcp" && step.connection === connection);
  const base = snapshotOf(definition);
  if (
    base &&
    calls.some(
      ({ params }) =>
        (params.tool ?? params.prompt ?? params.fits ?? params.resource) === toolParam(base.name),
    )
  )
    return { tool: base.name, kind: base.kind ?? "tool", base };
  const { tool, arguments: given } = calls[0]?.params ?? {};
  const standsForTool = definition.steps.length === 1 && tool !== undefined && given === "{{ input }}";
  return standsForTool ? { tool: String(tool), kind: "tool" } : undefined;
}

export async function findToolSkills(db: Transaction, connection: string): Promise<ToolSkill[]> {
  // Documents are stored as text, so this only narrows down which ones to parse.
  const naming = { document: { contains: `"connection":"${connection}"` } };
  const skills = await db.skill.findMany({
    where: { OR: [{ draft: naming }, { staging: naming }, { stable: naming }] },
    include: { draft: true, staging: true, stable: true },
    orderBy: { key: "asc" },
  });
  return skills.flatMap((skill) => {
    const { draft, stable } = skill;
    const latest = skill[latestChannel(skill)] as VersionRow;
    const definition = storedDefinition(latest);
    const link = linkOf(definition, connection);
    if (!link) return [];
    return {
      skill,
      ...link,
      latest,
      definition,
      draft,
      stable: stable ? storedDefinition(stable) : undefined,
    };
  });
}
