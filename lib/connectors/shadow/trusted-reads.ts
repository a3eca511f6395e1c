import { isDeepStrictEqual } from "node:util";
import { isJsonContainer, isJsonObject, type Json } from "@/lib/platform/json";
import type { Operation, SkillDefinition } from "@/lib/skills/document";
import { operationEffect } from "@/lib/skills/effect";
import { connectionNames, operationsOf } from "@/lib/skills/steps/actions";
import { parseTemplate } from "@/lib/skills/templates/parse-template";
import { textOf } from "@/lib/skills/text-of";
import { addressOf, type OutboundRequest, operationOf, pathOf } from "./exchange";
import type { Routes } from "./route";

/** `new`: it may well read, but nothing that has been released says so. */
export type Trust = "read" | "write" | "new";

const ANY = "\0";

/** Skillyard holds SQL, files and models to reading. Only a service knows what a request to it does. */
export function restsOnItsMark({ action }: Pick<Operation, "action">): boolean {
  return action === "http" || action === "mcp";
}

function patternOf(template: string): string {
  return parseTemplate(template)
    .map((part) => (typeof part === "string" ? part : ANY))
    .join("");
}

function fits(pattern: string, text: string): boolean {
  const [first = "", ...later] = pattern.split(ANY);
  const last = later.pop();
  if (last === undefined) return text === first;
  let rest = text.startsWith(first) ? text.slice(first.length) : undefined;
  for (const part of later)
    rest = rest?.includes(part) ? rest.slice(rest.indexOf(part) + part.length) : undefined;
  return rest?.endsWith(last) ?? false;
}

/** An expression stays within one segment of a path, and one field of a query. */
function fitsAddress(pattern: string, address: string): boolean {
  const [patterns = [], parts = []] = [pattern, address].map((text) =>
    text.replace(/^\//, "").split(/[/?&]/),
  );
  return patterns.length === parts.length && patterns.every((each, index) => fits(each, parts[index] ?? ""));
}

function fitsTemplate(template: Json | undefined, value: Json | undefined): boolean {
  if (typeof template === "string") {
    const pattern = patternOf(template);
    return pattern === ANY || (value !== undefined && fits(pattern, textOf(value)));
  }
  if (!(Array.isArray(template) || isJsonObject(template))) return template === value;
  if (!isJsonContainer(value)) return false;
  const [expected, given] = [new Map(Object.entries(template)), new Map(Object.entries(value))];
  return [...expected.keys(), ...given.keys()].every((key) =>
    fitsTemplate(expected.get(key), given.get(key)),
  );
}

/** Whether a step calls the same tool, or the same method and path. */
function goesToSamePlace(step: Operation, request: OutboundRequest): boolean {
  if (step.action !== request.action || step.connection !== request.connection) return false;
  const withHost = { ...step, params: { ...step.params, url: request.params.url ?? "" } };
  if (operationOf(withHost) !== operationOf(request)) return false;
  const path = pathOf({ action: "http", params: { path: patternOf(addressOf(step)) } });
  return step.action === "mcp" || fitsAddress(path, pathOf(request));
}

/** One path can both read and write, as with `?do=cancel`, SOAP or GraphQL, so the rest of the request must fit too. */
function couldAsk(step: Operation, request: OutboundRequest): boolean {
  return (
    step.action === "mcp" ||
    (fitsAddress(patternOf(addressOf(step)), addressOf(request)) &&
      ["query", "headers", "body"].every((part) => fitsTemplate(step.params[part], request.params[part])))
  );
}

/** Judges a request that a version under trial calls a read, by what released versions and the live call did. */
export function trustOf(
  request: OutboundRequest,
  released: SkillDefinition[],
  tape: OutboundRequest[],
  routes: Routes,
): Trust {
  const made = tape.filter(
    (each) => operationOf(each) === operationOf(request) && pathOf(each) === pathOf(request),
  );
  if (made.some(({ effect }) => effect !== "read")) return "write";
  if (!restsOnItsMark(request)) {
    const connections = [...released.flatMap(connectionNames), ...tape.map(({ connection }) => connection)];
    return connections.includes(request.connection) ? "read" : "new";
  }

  const steps = released
    .flatMap((definition) => operationsOf(definition).map(({ operation }) => operation))
    .filter((step) => goesToSamePlace(step, request));
  if (steps.some((step) => operationEffect(step) !== "read")) return "write";
  const asked = (each: OutboundRequest): unknown => [
    routes.queryOf(each),
    routes.headersOf(each),
    each.params.body,
  ];
  const isKnown =
    steps.some((step) => couldAsk(step, request)) ||
    made.some((each) => isDeepStrictEqual(asked(each), asked(request)));
  return isKnown ? "read" : "new";
}
