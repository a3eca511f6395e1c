import { nearestNames } from "@/lib/platform/nearest-names";
import { findAction } from "@/lib/skills/steps/actions";
import type { Connections } from "./connections";
import { DEFAULT_MODEL_CONNECTION } from "./model/settings";

/** For an action that names no connection: the only one of its type that the skill may use, or the default model. */
export function impliedConnection(
  connections: Connections,
  action: string,
  usable: string[],
): string | undefined {
  const fitting = usable.filter((name) => connections.find(name)?.type === findAction(action)?.connection);
  if (fitting.length === 1) return fitting[0];
  return action === "llm" ? DEFAULT_MODEL_CONNECTION : undefined;
}

/** Undefined when the connection exists and, if an action is given, suits it. An agent is told of no other connection. */
export function whyUnusable(
  connections: Connections,
  name: string,
  action?: string,
  reader: "operator" | "agent" = "operator",
): string | undefined {
  const type = action && findAction(action)?.connection;
  const found = connections.find(name);
  if (found && (!type || found.type === type)) return undefined;
  if (found)
    return `"${name}" is a connection of type ${found.type}, and the ${action} action needs one of type ${type}.`;
  if (reader === "agent") return `No connection named "${name}". An admin must add it under Connections.`;
  const others = connections.all().filter((connection) => !type || connection.type === type);
  const picks = nearestNames(
    name,
    others.map((connection) => connection.name),
  );
  const alternative = picks.length > 0 ? `, or pick one of: ${picks.join(", ")}` : "";
  return `No connection named "${name}". Add it under Connections${alternative}.`;
}

export function unreadableConnection(name: string): string {
  return `"${name}" was saved under another SKILLYARD_SECRET. Enter it again under Connections.`;
}
