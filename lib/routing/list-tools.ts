import { z } from "zod";
import type { Caller } from "@/lib/access/caller";
import { TOOL_FORMATS } from "@/lib/formats/tools/tool-definition";
import { commaList } from "@/lib/platform/text";
import type { PublishedSkill, Release } from "./catalogue-skill";
import { offerRelease } from "./choose-release";
import { querySchema, searchSkills } from "./search/search-skills";
import type { RoutingServices } from "./services";
import { visibleSkills } from "./visibility";

export const toolQuerySchema = z.object({
  format: z.enum(TOOL_FORMATS).default("openai"),
  query: querySchema
    .optional()
    .describe("With it, only the best matches are listed: 5, or `limit` up to 100."),
  tags: z.string().transform(commaList).optional().describe("Comma-separated. A skill needs one of them."),
  limit: z.coerce.number().int().min(1).optional(),
});

type ToolQuery = z.output<typeof toolQuerySchema>;

async function chooseSkills(
  services: RoutingServices,
  caller: Caller,
  { query, tags = [], limit }: ToolQuery,
): Promise<PublishedSkill[]> {
  const { catalogue, search } = services;
  if (query !== undefined) {
    const { matches } = await searchSkills(services, caller, { query, tags, limit, origin: "tools" });
    return matches.map(({ skill }) => skill);
  }
  const wanted = tags.map((tag) => search.canonicalTag(tag));
  return visibleSkills(catalogue, caller).filter(
    ({ stable }) =>
      wanted.length === 0 || stable.definition.tags.some((tag) => wanted.includes(search.canonicalTag(tag))),
  );
}

/** `total` counts the skills that match, before the limit. With a query, only those that are listed match. */
export async function listTools(
  services: RoutingServices,
  caller: Caller,
  asked: ToolQuery,
): Promise<{ releases: Release[]; total: number }> {
  const skills = await chooseSkills(services, caller, asked);
  const listed = skills.slice(0, asked.limit);
  if (asked.query === undefined)
    services.searchLog.noteListing(
      caller,
      listed.map(({ name }) => name),
    );
  return {
    releases: listed.map((skill) => offerRelease(services, skill, caller)),
    total: skills.length,
  };
}
