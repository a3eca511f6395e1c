import { z } from "zod";
import { teamFilter } from "@/lib/access/teams/team";
import { verb } from "@/lib/access/verb";
import { rule } from "@/lib/platform/message";
import { MASK } from "@/lib/platform/scrub";
import { nameSchema, plainText } from "@/lib/platform/text";
import { timeRangeSchema } from "@/lib/platform/time-range";
import { holdsText } from "./learning/words";
import { ownAgents } from "./reach";
import type { RoutingServices } from "./services";

const ROWS_OPENED_AT_ONCE = 1_000;

const recordedSearchSchema = z.object({
  id: z.string(),
  at: z.string(),
  agent: z.string(),
  roles: z.array(z.string()),
  query: z.string().describe("Masked where it may hold a private call's values."),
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

type Row = Omit<RecordedSearch, "at" | "query"> & { at: Date; sealed: string | null };

/** Users' own words, so it takes the right to read calls, and a place in their agent's team. */
export const listSearches = verb({
  access: "calls:read",
  scope: "sifted",
  input: timeRangeSchema.safeExtend({
    q: plainText(200).default(""),
    agent: nameSchema.optional(),
    team: teamFilter,
    offered: nameSchema.optional().describe("Only searches that offered this skill."),
    chosen: nameSchema.optional().describe("Only searches that led to this skill."),
    not_chosen: nameSchema.optional().describe("Only searches that did not lead to this skill."),
    outcome: z
      .enum(["not_confident", "not_first", "no_call"])
      .optional()
      .describe("not_first: the agent called another skill than the first result."),
    limit: z.coerce.number().int().min(1).max(500).default(50),
    cursor: z.uuid(rule("input.bad_page_cursor")).optional(),
  }),
  run: async (
    services: RoutingServices,
    actor,
    { q, team, agent = null, outcome = null, limit, cursor = null, from = null, to = null, ...skills },
  ): Promise<z.output<typeof searchesSchema>> => {
    const { db, vault, searchLog, catalogue } = services;
    const agents = ownAgents(services, actor, team) ?? null;
    await searchLog.storeSearches();
    const [offered, chosen, notChosen] = [skills.offered, skills.chosen, skills.not_chosen].map((name) =>
      name ? [catalogue.find(name)?.name ?? name] : [],
    );
    // The database cannot read the words, so a filter on them opens rows until the page is full.
    const size = q ? ROWS_OPENED_AT_ONCE : limit + 1;
    const readFrom = (start: string | null): Promise<Row[]> => db.$queryRaw`
      SELECT id, at, agent, roles, CASE WHEN NOT is_private THEN sealed_query END AS sealed, origin,
        offered, chosen, confident FROM searches
      WHERE (${start}::uuid IS NULL OR id <= ${start}::uuid)
        AND (${agent}::text IS NULL OR agent = ${agent}::text)
        AND (${agents}::text[] IS NULL OR agent = ANY(${agents}::text[]))
        AND at >= coalesce(${from}::timestamptz, '-infinity') AND at < coalesce(${to}::timestamptz, 'infinity')
        AND offered @> ${offered}::text[] AND chosen @> ${chosen}::text[] AND NOT chosen && ${notChosen}::text[]
        AND CASE ${outcome}::text
          WHEN 'not_confident' THEN NOT confident
          WHEN 'no_call' THEN origin <> 'call' AND chosen = '{}'
          WHEN 'not_first' THEN origin <> 'call' AND chosen <> '{}' AND NOT chosen && offered[1:1]
          ELSE true END
      ORDER BY id DESC LIMIT ${size + 1}`;
    const items: RecordedSearch[] = [];
    let start = cursor;
    do {
      const rows = await readFrom(start);
      for (const { sealed, ...row } of rows.slice(0, size)) {
        const query = (sealed && vault.open<string>(sealed)) ?? MASK;
        if (holdsText(query, q)) items.push({ ...row, query, at: row.at.toISOString() });
      }
      start = rows[size]?.id ?? null;
    } while (start && items.length <= limit);
    return { items: items.slice(0, limit), next_cursor: items[limit]?.id ?? null };
  },
});
