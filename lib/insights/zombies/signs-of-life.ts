import { lastCalls } from "@/lib/insights/counts/last-calls";
import type { RoutingServices } from "@/lib/routing/services";
import { skillKey } from "@/lib/skills/find-skill";
import { findDependants } from "./find-dependants";
import type { SignsOfLife } from "./zombie-rule";

type Row = { key: string; since: Date };

/** Being in a `depends_on` is no sign: an agent has to call such a skill itself, and that call is counted. */
export async function signsOfLife(
  services: RoutingServices,
  names: string[],
): Promise<Map<string, SignsOfLife>> {
  const dependants = findDependants(services.catalogue);
  const users = (name: string, how: string): string[] =>
    (dependants.get(skillKey(name)) ?? []).flatMap((each) =>
      each.how === how && each.where === "stable" ? each.name : [],
    );
  const oldNames = names.flatMap((name) => users(name, "redirects"));
  const [calledAt, live] = await Promise.all([
    lastCalls(services, [...new Set([...names, ...oldNames])]),
    services.db.$queryRaw<Row[]>`
      SELECT key, COALESCE(live_since, created_at) AS since FROM skills
      WHERE key = ANY(${names.map(skillKey)}::text[]) AND state = 'active' AND stable_id IS NOT NULL AND kind = 'tool'`,
  ]);
  const liveSince = new Map(live.map(({ key, since }) => [key, since]));
  return new Map(
    names.map((name) => [
      name,
      {
        publishedSince: liveSince.get(skillKey(name)),
        lastCalledAt: calledAt.get(name),
        lastRedirectedAt: users(name, "redirects")
          .flatMap((old) => calledAt.get(old) ?? [])
          .sort((a, b) => b.getTime() - a.getTime())[0],
        calledByOthers: users(name, "calls").length > 0,
      },
    ]),
  );
}
