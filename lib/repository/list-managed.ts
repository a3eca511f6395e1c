import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { Json } from "@/lib/platform/json";
import { commaList, nameSchema } from "@/lib/platform/text";
import type { RuntimeServices } from "@/lib/runtime/services";
import { findSkills } from "@/lib/skills/find-skill";
import { SETTINGS_KINDS } from "./kinds/all";
import { THING_KINDS, type ThingKind } from "./kinds/kind";
import { editedFields, keyOf, type Managed, managedOf, withRepository } from "./managed";
import { commitUrl } from "./remote";
import { editedChannel, storedSkill } from "./skill-standing";
import { whyNotRead } from "./why-not-read";

const markSchema = z.object({
  kind: z.enum(THING_KINDS),
  name: z.string(),
  repository: z.string(),
  path: z.string().describe("From the top of the repository."),
  commit: z.string().nullable().describe("The commit that last changed it."),
  commit_url: z.string().nullable(),
  uncommitted: z.boolean().describe("The files differed from that commit's."),
  applied_by: z.string(),
  applied_at: z.string(),
  edited: z.array(z.string()).describe("What was changed on the server since."),
});

export const managedListSchema = z.object({ items: z.array(markSchema) });

export type ManagedMark = z.output<typeof markSchema>;

type Standing = { name: string; team: Json | undefined; edited: string[] };

/** Undefined for one that has been removed. */
async function standings(
  services: RuntimeServices,
  kind: ThingKind,
  all: Managed[],
): Promise<(Standing | undefined)[]> {
  if (kind !== "skill") {
    const things = await SETTINGS_KINDS[kind].all(services);
    return all.map(({ key, baseline }) => {
      const stored = things.get(key);
      return (
        stored && {
          name: key,
          team: stored.fields.team,
          edited: stored.isUnreadable ? [] : editedFields(services, stored, baseline),
        }
      );
    });
  }
  const skills = await findSkills(
    services.db,
    all.map(({ key }) => key),
  );
  return all.map(({ key, baseline }) => {
    const skill = skills.get(key);
    if (!skill) return undefined;
    const channel = baseline.versions && editedChannel(skill, baseline.versions);
    const fields = editedFields(services, storedSkill(skill), baseline);
    return {
      name: skill.name,
      team: skill.team,
      edited: [...(channel ? [`${channel} version`] : []), ...fields],
    };
  });
}

export const listManaged = verb({
  access: "library:read",
  scope: "sifted",
  input: z.object({
    kind: z.enum(THING_KINDS).optional(),
    names: z
      .union([z.string().transform(commaList), z.array(z.string())])
      .pipe(z.array(nameSchema).max(1_000))
      .optional()
      .describe("Comma-separated."),
  }),
  run: async (
    services: RuntimeServices,
    actor,
    { kind: asked, names },
  ): Promise<{ items: ManagedMark[] }> => {
    const items: ManagedMark[] = [];
    for (const kind of asked ? [asked] : THING_KINDS) {
      const where = { kind, isPruned: false, key: names && { in: names.map((name) => keyOf(kind, name)) } };
      const all = (
        await services.db.managedThing.findMany({ where, ...withRepository, orderBy: { key: "asc" } })
      ).map(managedOf);
      const found = all.length > 0 ? await standings(services, kind, all) : [];
      for (const [index, managed] of all.entries()) {
        const { repository, prefix, path, url, commit, uncommitted, appliedBy, appliedAt } = managed;
        const standing = found[index];
        if (!standing || whyNotRead(actor, kind, standing.name, standing.team)) continue;
        items.push({
          kind,
          name: standing.name,
          edited: standing.edited,
          repository: repository.name,
          path: prefix + path,
          commit,
          commit_url: commitUrl(url, commit),
          uncommitted,
          applied_by: appliedBy,
          applied_at: appliedAt.toISOString(),
        });
      }
    }
    return { items };
  },
});
