import { omit } from "es-toolkit";
import { z } from "zod";
import { isJsonObject } from "@/lib/platform/json";
import { type Message, say, sayAt } from "@/lib/platform/message";
import { type FieldProblem, invalidInput } from "@/lib/platform/refusal";
import { isSlipFor, noSuchField, type UnknownField, unknownFields } from "@/lib/platform/unknown-fields";
import type { Route } from "./route";

const MAX_PROBLEMS = 20;

const NO_FIELDS = z.object({});

/** Azure's OpenAI clients add it to every address. */
const OPENAI_QUERY = ["api-version"];

function asksForDryRun(path: string[]): boolean {
  return isSlipFor(path.at(-1) ?? "", "dry_run");
}

/** Whoever sends this believes that nothing will be written, so it is refused even among another format's fields. */
export function misplacedDryRun(path: string[]): FieldProblem[] {
  if (!asksForDryRun(path)) return [];
  return [sayAt(path.join("."), "input.misplaced_dry_run")];
}

function refuse(problems: FieldProblem[]): void {
  if (problems.length > 0) throw invalidInput(problems.slice(0, MAX_PROBLEMS));
}

function explain(given: string, here: string[], elsewhere: string[], place: "body" | "query"): Message {
  const misplaced =
    !here.some((name) => isSlipFor(given, name)) && elsewhere.find((name) => isSlipFor(given, name));
  return misplaced ? say("input.misplaced_field", { misplaced, place }) : noSuchField(given, here);
}

export function refuseUnknownQuery(given: string[], known: string[], inBody: string[] = []): void {
  const unknown = given.filter((name) => !known.includes(name));
  refuse(unknown.map((path) => sayAt(path, explain(path, known, inBody, "body"))));
}

function fieldsOf(schema: z.ZodType | undefined): string[] {
  const def = (schema as z.core.$ZodTypes | undefined)?._zod.def;
  if (def?.type === "object") return Object.keys(def.shape);
  return def && "innerType" in def ? fieldsOf(def.innerType as z.ZodType) : [];
}

/** What a resource is read with can be sent back with an edit. */
function echoedFields(route: Route, routes: Route[]): string[] {
  if (route.method !== "put" && route.method !== "patch") return [];
  return fieldsOf(routes.find(({ method, path }) => method === "get" && path === route.path)?.returns);
}

export type FieldGuard = {
  query: (names: string[]) => void;
  /** Gives the body without the fields that are ignored. */
  body: (body: unknown, params: Record<string, string>) => unknown;
};

/** Refuses the fields that a route does not know, whatever its schemas would do with them. */
export function fieldGuard(route: Route, routes: Route[]): FieldGuard {
  const inQuery = [...fieldsOf(route.query), ...(route.speaksOpenAi ? OPENAI_QUERY : [])];
  const inBody = fieldsOf(route.body);
  const ignored = [...(route.ignores ?? []), ...echoedFields(route, routes)];

  const judge = ({ path, known, isOpen }: UnknownField): FieldProblem[] => {
    if (isOpen) return misplacedDryRun(path);
    const message = explain(path.at(-1) ?? "", known, path.length === 1 ? inQuery : [], "query");
    return [sayAt(path.join("."), message)];
  };

  const checkBody: FieldGuard["body"] = (body, params) => {
    const unknown = unknownFields(route.body ?? NO_FIELDS, body).filter(
      ({ path, isOpen }) => !isOpen || asksForDryRun(path),
    );
    if (unknown.length === 0 || !isJsonObject(body)) return body;
    const dropped: string[] = [];
    const problems = unknown
      .slice(0, MAX_PROBLEMS + ignored.length + Object.keys(params).length)
      .flatMap((field): FieldProblem[] => {
        const name = field.path.length === 1 ? (field.path[0] as string) : "";
        const inAddress = Object.hasOwn(params, name);
        if (!inAddress && !ignored.includes(name)) return judge(field);
        dropped.push(name);
        if (!inAddress || String(body[name]).toLowerCase() === params[name]?.toLowerCase()) return [];
        return [sayAt(name, "input.differs_from_address")];
      });
    refuse(problems);
    return dropped.length > 0 ? omit(body, dropped) : body;
  };

  // Monitors add parameters of their own, and these routes have none to misspell.
  const takesAnyQuery = route.access === "public";
  return {
    query: (names) => refuseUnknownQuery(takesAnyQuery ? [] : names, inQuery, inBody),
    body: checkBody,
  };
}
