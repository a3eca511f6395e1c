import { countBy, minBy, omit } from "es-toolkit";
import { plainParams } from "@/lib/connectors/http/plain-params";
import { identityOf, type OutboundRequest } from "@/lib/connectors/shadow/exchange";
import type { Routes } from "@/lib/connectors/shadow/route";
import type { Json } from "@/lib/platform/json";
import { wholeWriteKey } from "@/lib/releases/evidence/difference-keys";
import { textOf } from "@/lib/skills/text-of";
import { differingFields, type Finding, type NameOf } from "./differing-fields";
import type { ShadowRun } from "./run-shadow";

/** Of the writes on one route that have no equal, each is held against this many. */
const CANDIDATES = 20;
const SQL_PART = /'[^']*'|"[^"]*"|--.*|\w+|[-+*/<>=~!@#%^&|?:]+|\S/g;
const SQL_UNSURE = /\\|\$\w*\$|\/\*|'\s*'/;

/** Spacing and the case of words mean nothing to Postgres. With rarer kinds of quoting, the text is left as it is. */
function plainSql(query: string): string {
  if (SQL_UNSURE.test(query)) return query;
  const parts = query.match(SQL_PART) ?? [];
  return parts
    .map((part) => (/^\w/.test(part) ? part.toLowerCase() : part.replace(/^--.*/, "")))
    .filter(Boolean)
    .join(" ");
}

/** A statement's values are different columns, so each gets a key of its own. The method is part of the route. */
function fieldsOf({ action, params }: OutboundRequest): Json {
  if (action !== "sql") return action === "http" ? omit(plainParams(params), ["method"]) : params;
  const values = Array.isArray(params.values) ? params.values : [];
  return {
    ...params,
    query: plainSql(textOf(params.query)),
    values: Object.fromEntries(values.map((value, index) => [`$${index + 1}`, value])),
  };
}

/** How much differs, apart from what a new id or time can explain. */
function distance(one: OutboundRequest, other: OutboundRequest): number {
  const [before, after] = [one, other].map(
    (write) =>
      JSON.parse(
        JSON.stringify(fieldsOf(write)).replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, "id"),
      ) as Json,
  );
  return [...differingFields({ before, after, again: before }, "")].length;
}

/** Gives each of `ours` its nearest counterpart on the same route, if it has one. Equal writes find each other first. */
export function pairWrites(
  ours: OutboundRequest[],
  theirs: OutboundRequest[],
  routes: Routes,
): Map<OutboundRequest, OutboundRequest> {
  const names = new Map(
    [...ours, ...theirs].map((write) => [write, { route: routes.of(write), identity: identityOf(write) }]),
  );
  const pairs = new Map<OutboundRequest, OutboundRequest>();
  const left = new Set(theirs);
  for (const sameness of ["identity", "route"] as const) {
    for (const write of ours.filter((each) => !pairs.has(each))) {
      const alike = [...left].filter((each) => names.get(each)?.[sameness] === names.get(write)?.[sameness]);
      const isPlain = sameness === "identity" || alike.length < 2;
      const match = isPlain ? alike[0] : minBy(alike.slice(0, CANDIDATES), (each) => distance(write, each));
      if (!match) continue;
      pairs.set(write, match);
      left.delete(match);
    }
  }
  return pairs;
}

export function* differingContents(
  [ours = [], theirs = [], again = []]: OutboundRequest[][],
  routes: Routes,
  nameOf: NameOf,
): Generator<Finding> {
  const repeats = pairWrites(ours, again, routes);
  for (const [write, match] of pairWrites(ours, theirs, routes)) {
    const [before, after, repeat] = [write, match, repeats.get(write) ?? write].map(fieldsOf);
    for (const { key, likeness } of differingFields({ before, after, again: repeat }, "", nameOf))
      yield { key: `write ${routes.of(write)}: ${key.slice(1)}`, likeness };
  }
}

/** A run that stopped early is reported as that, and not by all that it then left out. */
export function* unmatchedWrites(old: ShadowRun, next: ShadowRun, routes: Routes): Generator<string> {
  const [before = {}, after = {}] = [old, next].map(({ writes }) =>
    countBy(writes, (write) => routes.of(write)),
  );
  const hasStopped = (run: ShadowRun, rival: ShadowRun): boolean =>
    run.outcome !== "passed" && rival.outcome === "passed";
  for (const route of Object.keys({ ...before, ...after })) {
    const [made, making] = [before[route] ?? 0, after[route] ?? 0];
    if (making < made && !next.halt && !hasStopped(next, old)) yield wholeWriteKey(route, "removed");
    if (making <= made || old.halt) continue;
    yield wholeWriteKey(route, made > 0 ? "repeated" : hasStopped(old, next) ? "reached" : "added");
  }
}

/** The writes that the old version held back until another had ended, and the new one does not. */
export function* reorderedWrites(old: ShadowRun, next: ShadowRun, routes: Routes): Generator<string> {
  if (old.order.length === 0) return;
  const pairs = pairWrites(old.writes, next.writes, routes);
  for (const [earlier, later] of old.order) {
    const [first, second] = [earlier, later].map((write) =>
      next.timeline.get(pairs.get(write) as OutboundRequest),
    );
    const areTwins = identityOf(earlier) === identityOf(later);
    if (first && second && !areTwins && first.endedAt > second.sentAt)
      yield wholeWriteKey(routes.of(later), "reordered");
  }
}
