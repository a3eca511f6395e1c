import type { Operation, SkillDefinition } from "@/lib/skills/document";
import { operationEffect } from "@/lib/skills/effect";
import { hostAllowed } from "@/lib/skills/hosts";
import { connectionNames, operationsOf } from "@/lib/skills/steps/actions";
import { parseTemplate } from "@/lib/skills/templates/parse-template";
import { addressOf, type DoorRequest, hostOf, operationOf, pathOf } from "./exchange";

/** `new`: it may well read, but nothing that has been released says so. */
export type Trust = "read" | "write" | "new";

/** A NUL in the pattern stands for any text. */
function fits(pattern: string, segment: string): boolean {
  const [first = "", ...later] = pattern.split("\0");
  const last = later.pop();
  if (last === undefined) return segment === first;
  let rest = segment.startsWith(first) ? segment.slice(first.length) : undefined;
  for (const text of later)
    rest = rest?.includes(text) ? rest.slice(rest.indexOf(text) + text.length) : undefined;
  return rest?.endsWith(last) ?? false;
}

/** Whether a step could have made this request. An expression stays within one segment of the path. */
function couldMake(step: Operation, request: DoorRequest): boolean {
  if (step.action === "mcp") return request.action === "mcp" && operationOf(step) === operationOf(request);
  if (step.action !== "http" || step.connection !== request.connection) return false;
  if (
    operationOf({ ...step, params: { ...step.params, url: request.params.url ?? "" } }) !==
    operationOf(request)
  ) {
    return false;
  }
  const written = parseTemplate(addressOf(step)).map((part) => (typeof part === "string" ? part : "\0"));
  const patterns = pathOf({ action: "http", params: { path: written.join("") } }).split("/");
  const segments = pathOf(request).split("/");
  return (
    patterns.length === segments.length &&
    patterns.every((pattern, index) => fits(pattern, segments[index] ?? ""))
  );
}

/**
 * Judges a request that a version under trial calls a read, by what released versions and the live call did.
 * A staged `effect: read` alone never sends a POST, or calls an MCP tool.
 */
export function trustOf(request: DoorRequest, released: SkillDefinition[], tape: DoorRequest[]): Trust {
  const steps = released.flatMap((definition) => operationsOf(definition).map(({ operation }) => operation));
  const marks = [
    ...tape.filter((made) => operationOf(made) === operationOf(request) && pathOf(made) === pathOf(request)),
    ...steps.filter((step) => couldMake(step, request)).map((step) => ({ effect: operationEffect(step) })),
  ];
  if (marks.length > 0) return marks.every(({ effect }) => effect === "read") ? "read" : "write";
  const restsOnItsMark = request.action === "http" || request.action === "mcp";
  if (restsOnItsMark && operationEffect({ ...request, effect: undefined }) !== "read") return "new";

  const { connection } = request;
  const isWithin = connection
    ? [...released.flatMap(connectionNames), ...tape.map((made) => made.connection)].includes(connection)
    : released.some(({ capabilities }) => hostAllowed(hostOf(request), capabilities.network ?? []));
  return isWithin ? "read" : "new";
}
