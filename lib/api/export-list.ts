import { setImmediate } from "node:timers/promises";
import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import type { Verb } from "@/lib/access/verb";
import { CSV_TYPE, CUT_NOTICE, csvFileName, MAX_EXPORT_ROWS } from "@/lib/formats/csv/csv-file";
import { type FieldPath, fieldPaths, valueAt } from "@/lib/formats/csv/field-paths";
import { csvHeader, csvRows } from "@/lib/formats/csv/write-csv";
import { inWords } from "@/lib/platform/message";
import { Refusal } from "@/lib/platform/refusal";
import type { Download } from "./problem";
import type { ApiServices } from "./services";

type Filters = Record<string, unknown>;
type Page = { items: unknown[]; total?: number; next_cursor?: string | null };

/** A route's verb, and the fields that the route declares for each item. No other field is exported. */
export type List = { path: string; verb: Verb<ApiServices, z.ZodObject, Page>; fields: FieldPath[] };

const LIMIT_IN_WORDS = MAX_EXPORT_ROWS.toLocaleString("en");

export const formatField = {
  format: z
    .enum(["json", "csv"])
    .default("json")
    .describe(`\`csv\` gives every item that matches, up to ${LIMIT_IN_WORDS}, and ignores paging.`),
};

export function listOf(path: string, verb: unknown, returns: z.ZodType): List | undefined {
  const items = returns instanceof z.ZodObject ? returns.shape.items : undefined;
  if (!(items instanceof z.ZodArray && items.element instanceof z.ZodObject)) return undefined;
  return { path, verb: verb as List["verb"], fields: fieldPaths(items.element) };
}

function largestPageOf(list: List): number | undefined {
  const { limit } = list.verb.input.shape;
  return limit && (z.toJSONSchema(limit).maximum ?? MAX_EXPORT_ROWS);
}

/** How to ask for the page after this one, if there is one. */
function nextPaging(list: List, page: Page, read: { pages: number; rows: number }): Filters | undefined {
  if (page.next_cursor !== undefined) return page.next_cursor ? { cursor: page.next_cursor } : undefined;
  const hasMore = page.items.length > 0 && read.rows < (page.total ?? Number.POSITIVE_INFINITY);
  return hasMore && "page" in list.verb.input.shape ? { page: read.pages + 1 } : undefined;
}

async function* linesOf(
  list: List,
  first: Page,
  readPage: (paging: Filters) => Promise<Page>,
): AsyncGenerator<string> {
  const { fields } = list;
  const notice = (text: string): string => csvRows([fields.map((_, at) => (at === 0 ? text : null))]);
  yield csvHeader(fields.map((path) => path.join(".")));
  for (let page = first, pages = 1, rows = 0; ; pages++) {
    const items = page.items.slice(0, MAX_EXPORT_ROWS - rows);
    yield csvRows(items.map((item) => fields.map((path) => valueAt(item, path))));
    rows += page.items.length;
    if (rows > MAX_EXPORT_ROWS) return yield notice(CUT_NOTICE);
    const paging = nextPaging(list, page, { pages, rows });
    if (!paging) {
      const isUnpaged =
        page.next_cursor === undefined && page.total === undefined && !("page" in list.verb.input.shape);
      if (isUnpaged && rows === largestPageOf(list)) yield notice(inWords("export.ends_early", { rows }));
      return;
    }
    // A list that is held in memory would otherwise keep every other request waiting.
    await setImmediate();
    page = await readPage(paging);
  }
}

/** Reads a list to its end through its own verb, a page at a time, and only as fast as the file is taken. */
export async function exportList(
  services: ApiServices,
  actor: Actor,
  list: List,
  given: Filters,
): Promise<Download> {
  const { cursor: _cursor, page: _page, limit: _limit, ...filters } = given;
  const limit = largestPageOf(list);
  const readPage = (paging: Filters): Promise<Page> =>
    list.verb(services, actor, { ...filters, ...(limit && { limit }), ...paging });

  // Read before the answer begins, so that a refusal can still be one.
  const first = await readPage({});
  const { total = 0 } = first;
  if (total > MAX_EXPORT_ROWS && !first.next_cursor) {
    throw new Refusal(413, "export.too_many_rows", { total, max: LIMIT_IN_WORDS });
  }

  async function* content(): AsyncGenerator<Uint8Array> {
    try {
      for await (const lines of linesOf(list, first, readPage)) yield Buffer.from(lines);
    } catch (error) {
      services.log.warn({ err: error, list: list.path }, "An export broke off");
      throw error;
    }
  }

  const name = csvFileName(
    list.path.replace(/\{(\w+)\}/g, (_, field) => String(filters[field])),
    services.now(),
  );
  return {
    headers: {
      "content-type": CSV_TYPE,
      "content-disposition": `attachment; filename="${name}"`,
      "cache-control": "no-store",
      "x-content-type-options": "nosniff",
    },
    content: content(),
  };
}
