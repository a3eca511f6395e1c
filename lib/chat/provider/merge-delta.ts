import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";

/** These arrive whole, and some servers repeat them in every delta. */
const WHOLE = new Set(["role", "id", "type", "name", "format"]);

function partsOf(content: Json): Json[] {
  if (typeof content !== "string") return content === null ? [] : [content].flat();
  return content ? [{ type: "text", text: content }] : [];
}

/** One answer may come as text in some deltas and as parts in others. A run of text, or of thinking, is one part. */
function joinedParts(held: Json, piece: Json): Json[] {
  const parts = partsOf(held);
  for (const part of partsOf(piece)) {
    const last = parts.at(-1);
    const goesOn = isJsonObject(last) && isJsonObject(part) && last.type === part.type;
    if (goesOn && (part.type === "text" || part.type === "thinking")) mergeFields(last, part);
    else parts.push(part);
  }
  return parts;
}

function merged(held: Json | undefined, piece: Json, field: string): Json {
  if (held === undefined || held === null || held === "") return piece;
  if (typeof held === "string" && typeof piece === "string") return WHOLE.has(field) ? held : held + piece;
  if (field === "content" && (Array.isArray(held) || Array.isArray(piece))) return joinedParts(held, piece);
  if (Array.isArray(held) && Array.isArray(piece)) return [...held, ...piece];
  if (isJsonObject(held) && isJsonObject(piece)) return mergeFields(held, piece);
  return piece ?? held;
}

function mergeFields(held: JsonObject, delta: JsonObject): JsonObject {
  for (const [field, piece] of Object.entries(delta)) {
    if (field !== "__proto__") held[field] = merged(held[field], piece, field);
  }
  return held;
}

/** A new id opens a new call, since some servers send no `index`, and some give every call the same one. */
function callFor(calls: JsonObject[], { id, index, function: named }: JsonObject): JsonObject | undefined {
  const hasIndex = typeof index === "number";
  const placed = hasIndex ? calls.filter((call) => call.index === index) : calls;
  if (id) return placed.findLast((call) => call.id === id || (hasIndex && !call.id));
  return !hasIndex && isJsonObject(named) && named.name ? undefined : placed.at(-1);
}

/** Adds a streamed delta to its message, with every field that it has. The package's own helper drops some. */
export function mergeDelta(message: JsonObject, { tool_calls: pieces, ...delta }: JsonObject): void {
  mergeFields(message, delta);
  for (const piece of Array.isArray(pieces) ? pieces.filter(isJsonObject) : []) {
    message.tool_calls ??= [];
    const calls = message.tool_calls as JsonObject[];
    const call = callFor(calls, piece);
    if (call) mergeFields(call, piece);
    else calls.push(piece);
  }
}
