import { z } from "zod";
import { ownTeams } from "@/lib/access/teams/membership";
import { verb } from "@/lib/access/verb";
import { literally } from "@/lib/platform/database/like";
import type { Platform } from "@/lib/platform/platform";
import { nameSchema, plainText } from "@/lib/platform/text";
import { skillKey } from "@/lib/skills/find-skill";
import { toolOf } from "./bind-definition";
import { findUnbound } from "./find-unbound";

export const unboundSchema = z.object({
  name: z.string(),
  description: z.string(),
  tool: z.string().describe("The name that its executor knows it by."),
  allowed_agents: z.array(z.string()),
});

export type UnboundSkill = z.output<typeof unboundSchema>;

export const listUnbound = verb({
  access: "library:read",
  scope: "sifted",
  input: z.object({
    q: plainText(200).optional().describe("A part of the name."),
    name: nameSchema.optional().describe("Only this skill."),
    limit: z.coerce.number().int().min(1).max(1_000).default(200),
    cursor: nameSchema.optional(),
  }),
  run: async ({ db }: Platform, actor, { q, name, limit, cursor }) => {
    const key = {
      contains: q && literally(skillKey(q)),
      equals: name && skillKey(name),
      gte: cursor && skillKey(cursor),
    };
    const items: UnboundSkill[] = [];
    for await (const found of findUnbound(db, { key, team: ownTeams(actor) }, limit + 1)) {
      for (const { skill, definition } of found) {
        const { description } = definition;
        items.push({
          name: skill.name,
          description,
          tool: toolOf(definition),
          allowed_agents: skill.allowedAgents,
        });
      }
      if (items.length > limit) break;
    }
    return { items: items.slice(0, limit), next_cursor: items[limit]?.name ?? null };
  },
});
