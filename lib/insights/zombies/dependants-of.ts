import type { RoutingServices } from "@/lib/routing/services";
import { skillKey } from "@/lib/skills/find-skill";
import { storedDefinition } from "@/lib/skills/read-document";
import { type Dependant, findDependants, needsOf } from "./find-dependants";

type Row = { name: string; channel: "staging" | "draft"; document: string };

/** By name, all that need these skills: published ones, and those that will once their next version is. */
export async function dependantsOf(
  { db, catalogue }: Pick<RoutingServices, "db" | "catalogue">,
  names: string[],
): Promise<Map<string, Dependant[]>> {
  if (names.length === 0) return new Map();
  // Only documents that may name a skill leave the database. `json` fails on a NUL, so this matches text.
  const waiting = await db.$queryRaw<Row[]>`
    SELECT s.name, CASE WHEN v.id = s.staging_id THEN 'staging' ELSE 'draft' END AS channel, v.document
    FROM skills s CROSS JOIN LATERAL (VALUES (s.staging_id), (s.draft_id)) AS waiting(id)
    JOIN skill_versions v ON v.id = waiting.id
    WHERE s.state <> 'archived' AND v.document ~ '"action":"skill"|"(skills|depends_on)":[[]"'
    ORDER BY s.key, channel DESC`;
  const published = findDependants(catalogue);
  const byKey = new Map(names.map((name) => [skillKey(name), published.get(skillKey(name)) ?? []]));
  for (const row of waiting) {
    for (const { key, how } of needsOf(storedDefinition(row))) {
      const known = byKey.get(key);
      if (key === skillKey(row.name) || known?.some(({ name }) => name === row.name)) continue;
      known?.push({ name: row.name, how, where: row.channel });
    }
  }
  return new Map(names.map((name) => [name, byKey.get(skillKey(name)) ?? []]));
}
