import { isJsonObject, type JsonObject } from "@/lib/platform/json";
import {
  APPROVALS,
  type Approval,
  EFFECTS,
  type Effect,
  type Operation,
  type SkillDefinition,
} from "./document";
import { isBuiltInAction, operationsOf, runKind } from "./steps/actions";
import { sqlEffect } from "./steps/sql-effect";
import { textOf } from "./text-of";

export const DEFAULT_APPROVAL: Record<Effect, Approval> = {
  read: "none",
  write: "confirm",
  destructive: "human",
};

export function strongestEffect(effects: Effect[]): Effect {
  return EFFECTS.findLast((effect) => effects.includes(effect)) ?? "read";
}

export function strictestApproval(approvals: Approval[]): Approval {
  return APPROVALS.findLast((approval) => approvals.includes(approval)) ?? "none";
}

export function exceeds(effect: Effect, limit: Effect): boolean {
  return EFFECTS.indexOf(effect) > EFFECTS.indexOf(limit);
}

function methodEffect(method: string): Effect {
  if (/^(GET|HEAD)$/i.test(method)) return "read";
  // A method that comes from an expression could turn out to be DELETE.
  return /^(POST|PUT|PATCH|OPTIONS)$/i.test(method) ? "write" : "destructive";
}

const OVERRIDE = /^(x-(http-method(-override)?|method-override)|_method)$/i;

/** Many servers take another method from a header, or from `_method`. */
function httpEffect({ method, headers, query, body, path, url }: JsonObject): Effect {
  const own = methodEffect(textOf(method ?? "GET"));
  if (own !== "write") return own;
  const fields = [headers, query, body].filter(isJsonObject).flatMap(Object.entries);
  const asksToDelete =
    fields.some(([name, value]) => OVERRIDE.test(name) && /^\s*delete\s*$|\{\{/i.test(textOf(value))) ||
    [path, url, body].some((text) => typeof text === "string" && /(^|[?&])_method=delete(&|#|$)/i.test(text));
  return asksToDelete ? "destructive" : "write";
}

/** What one built-in operation does to the outside. The door asks this of each request, and the editor of each step. */
export function operationEffect({ action, params, effect }: Operation): Effect {
  switch (action) {
    case "http":
      return effect ?? httpEffect(params);
    case "sql":
      return effect ?? sqlEffect(textOf(params.query));
    case "mcp":
      // Nothing in a tool's request tells, and the server's own word is only a hint.
      return effect ?? (params.tool === undefined && (params.resource ?? params.prompt) ? "read" : "write");
    case "email":
      return strongestEffect(["write", effect ?? "write"]);
    case "files":
      return strongestEffect([
        params.op === "list" || params.op === "read" ? "read" : "write",
        effect ?? "read",
      ]);
    default:
      return "read";
  }
}

function codeEffect({ capabilities }: Pick<SkillDefinition, "capabilities">): Effect {
  const hasCapability = Object.values(capabilities).some((value) =>
    Array.isArray(value) ? value.length > 0 : value,
  );
  return hasCapability ? "write" : "read";
}

function stepEffect(operation: Operation, definition: Pick<SkillDefinition, "capabilities">): Effect {
  if (isBuiltInAction(operation.action)) return operationEffect(operation);
  return operation.effect ?? (operation.connection ? "write" : codeEffect(definition));
}

/** Whether the door could let a write of this operation through. `readers` are the nested skills known only to read. */
export function mayWrite(
  operation: Operation,
  definition: Pick<SkillDefinition, "effect" | "capabilities">,
  readers: string[] = [],
): boolean {
  if (definition.effect === "read") return false;
  if (operation.action !== "skill") return stepEffect(operation, definition) !== "read";
  return operation.effect !== "read" && !readers.includes(textOf(operation.params.name));
}

/** What the steps and the code could do, whatever the skill declares. Nested skills are added by the catalogue. */
export function derivedEffect(definition: SkillDefinition): Effect {
  if (runKind(definition) === "code") return codeEffect(definition);
  return strongestEffect(operationsOf(definition).map(({ operation }) => stepEffect(operation, definition)));
}

/** Whether it deletes, whatever `effect` it is given. Only SQL is really held to a read that it declares. */
export function deletes(operation: Operation): boolean {
  if (operation.action === "sql" && operation.effect === "read") return false;
  return operationEffect({ ...operation, effect: undefined }) === "destructive";
}

export function ownEffect(definition: SkillDefinition): Effect {
  return definition.effect ?? derivedEffect(definition);
}

export function ownApproval(definition: SkillDefinition): Approval {
  return definition.approval ?? DEFAULT_APPROVAL[ownEffect(definition)];
}
