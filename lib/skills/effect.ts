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

function httpEffect(method: string): Effect {
  if (/^(GET|HEAD)$/i.test(method)) return "read";
  // A method that comes from an expression could turn out to be DELETE.
  return /^(POST|PUT|PATCH|OPTIONS)$/i.test(method) ? "write" : "destructive";
}

/** What one built-in operation does to the outside. The door asks this of each request, and the editor of each step. */
export function operationEffect({ action, params, effect }: Operation): Effect {
  switch (action) {
    case "http":
      return effect ?? httpEffect(textOf(params.method ?? "GET"));
    case "sql":
      return effect ?? sqlEffect(textOf(params.query));
    case "mcp":
      // Nothing in the request tells, and the server's own word is only a hint.
      return effect ?? "write";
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

/** What the steps and the code could do, whatever the skill declares. Nested skills are added by the catalogue. */
export function derivedEffect(definition: SkillDefinition): Effect {
  const hasCapability = Object.values(definition.capabilities).some((value) =>
    Array.isArray(value) ? value.length > 0 : value,
  );
  const codeEffect = hasCapability ? "write" : "read";
  if (runKind(definition) === "code") return codeEffect;
  return strongestEffect(
    operationsOf(definition).map(({ operation }) => {
      if (isBuiltInAction(operation.action)) return operationEffect(operation);
      return operation.effect ?? (operation.connection ? "write" : codeEffect);
    }),
  );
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
