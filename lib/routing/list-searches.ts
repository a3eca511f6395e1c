import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { nameSchema, plainText } from "@/lib/platform/text";
import { timeRangeSchema } from "@/lib/platform/time-range";
import type { RoutingServices } from "./services";

const recordedSearchSchema = z.object({
  id: z.string(),
  at: z.string(),
  agent: z.string(),
  roles: z.array(z.string()),
  query: z.string(),
  origin: z.string().describe("The route or tool that was used, or call for a request that came with one."),
  offered: z.array(z.string()),
  chosen: z.array(z.string()).describe("The skills that were then called with success."),
  confident: z.boolean(),
});

export const searchesSchema = z.object({
  items: z.array(recordedSearchSchema),
  next_cursor: z.string().nullable(),
});

export type RecordedSearch = z.output<typeof recordedSearchSchema>;

/** Users' own words, so it takes the right to read calls. */
export const listSearches = verb({
  access: "calls:read",
  input: timeRangeSchema.safeExtend({
    q: plainText(200).default(""),
    agent: nameSchema.optional(),
    offered: nameSchema.optional().describe("Only searches that offered this skill."),
    chosen: nameSchema.optional().describe("Only searches that led to this skill."),
    not_chosen: nameSchema.optional().describe("Only searches that did not lead to this skill."),
    outcome: z
      .enum(["not_confident", "not_first", "no_call"])
      .optional()
      .describe("not_first: the agent called another skill than the first result."),
    limit: z.coerce.number().int().min(1).max(500).default(50),
    cursor: z.uuid("Use the next_cursor of an earlier page.").optional(),
  }),
  run: async (
    { db, searchLog, catalogue }: RoutingServices,
    _actor,
    { q, agent = null, outcome = null, limit, cursor = null, from = null, to = null, ...skills },
  ): Promise<z.output<typeof searchesSchema>> => {
    await searchLog.storeSearches();
    const [offered, chosen, notChosen] = [skills.offered, skills.chosen, skills.not_chosen].map((name) =>
      name ? [catalogue.find(name)?.name ?? name] : [],
    );
    const rows = await db.$queryRaw<(Omit<RecordedSearch, "at"> & { at: Date })[]>`
      SELECT id, at, agent, roles, query, origin, offered, chosen, confident FROM searches
      WHERE (${cursor}::uuid IS NULL OR id <= ${cursor}::uuid)
        AND (${agent}::text IS NULL OR agent = ${agent}::text)
        AND at >= coalesce(${from}::timestamptz, '-infinity') AND at < coalesce(${to}::timestamptz, 'infinity')
        AND offered @> ${offered}::text[] AND chosen @> ${chosen}::text[] AND NOT chosen && ${notChosen}::text[]
        AND strpos(lower(query), lower(${q}::text)) > 0
        AND CASE ${outcome}::text
          WHEN 'not_confident' THEN NOT confident
          WHEN 'no_call' THEN origin <> 'call' AND chosen = '{}'
          WHEN 'not_first' THEN origin <> 'call' AND chosen <> '{}' AND NOT chosen && offered[1:1]
          ELSE true END
      ORDER BY id DESC LIMIT ${limit + 1}`;
    return {
      items: rows.slice(0, limit).map((row) => ({ ...row, at: row.at.toISOString() })),
      next_cursor: rows[limit]?.id ?? null,
    };
  },
});
