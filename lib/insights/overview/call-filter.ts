import { z } from "zod";
import { teamFilter } from "@/lib/access/teams/team";
import { rule } from "@/lib/platform/message";
import { plainText } from "@/lib/platform/text";
import type { RoutingServices } from "@/lib/routing/services";
import { storedTag } from "@/lib/skills/tags/stored-tag";

export const callFilterSchema = z.object({
  agent: plainText(64)
    .refine((name) => name !== "*", rule("input.not_one_agent"))
    .optional(),
  tag: plainText(64).optional().describe("Only the skills that have this tag now."),
  skill: plainText(256).optional(),
  team: teamFilter,
});

type Filter = z.output<typeof callFilterSchema>;

/** The filter as the rollups know its names, whatever their letter case or alias. */
export async function storedFilter(
  services: RoutingServices,
  { agent, tag, skill, team }: Filter,
): Promise<Filter> {
  return {
    agent: agent || undefined,
    tag: tag ? await storedTag(services, tag) : undefined,
    skill: skill ? (services.catalogue.find(skill)?.name ?? skill) : undefined,
    team,
  };
}
