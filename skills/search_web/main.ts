import type { ActionError, Context } from "skillyard";

type Query = Record<string, string | undefined>;

/** SearXNG's limiter refuses a request that leaves any of these unsaid. */
const HEADERS = { accept: "application/json, */*;q=0.1", "accept-encoding": "gzip", "accept-language": "*" };

const ADVICE: Record<string, string> = {
  403: "SearXNG refused to answer in JSON. Ask an admin to list json under search.formats in its settings.yml.",
  429: "SearXNG's limiter refused the search: it allows a program 4 an hour. Ask an admin to add Skillyard's address to pass_ip in its limiter.toml.",
};

export async function ask(query: Query, ctx: Context): Promise<unknown> {
  try {
    return await ctx.http({ connection: "searxng", path: "/search", query, headers: HEADERS });
  } catch (error) {
    const advice = ADVICE[/ answered (\d+)/.exec((error as ActionError).message)?.[1] ?? ""];
    if (advice) ctx.fail(advice);
    throw error;
  }
}
