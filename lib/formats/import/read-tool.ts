import { fieldLike, fieldNamed, IGNORED_KEYS } from "@/lib/formats/folder/field-names";
import { looseVersion } from "@/lib/formats/folder/loose-values";
import { withoutDescribedResult } from "@/lib/formats/folder/without-described-result";
import { adoptPython } from "@/lib/formats/python/adopt-python";
import { cleanText } from "@/lib/formats/text/clean-text";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { inWords, say } from "@/lib/platform/message";
import { documentSchema, type SkillDocument } from "@/lib/skills/document";
import { runKind } from "@/lib/skills/steps/actions";
import type { ImportEntry, Rejection } from "./entry";
import { readEntry } from "./read-entry";

const TOOL_FIELDS = ["name", "description", "input_schema", "output_schema"];
const DOCUMENT_FIELDS = Object.keys(documentSchema.shape);
const SKILL_BODY = ["steps", "result", "instructions", "files"];
const SPELLINGS = new Map([
  ["parameters", "input_schema"],
  ["parametersJsonSchema", "input_schema"],
  ["input", "input_schema"],
  ["author", "owner"],
]);

/** Whether it has a key that only a provider's or MCP's tool definitions have. */
export function isToolShaped(raw: unknown): boolean {
  if (!isJsonObject(raw)) return false;
  return (
    isJsonObject(raw.function) ||
    raw.type === "function" ||
    ["parameters", "parametersJsonSchema", "inputSchema"].some((key) => key in raw)
  );
}

/** Anthropic's shape is also that of a skill document, until that has something to run or to read. */
export function isBareTool(raw: unknown): boolean {
  return (
    isJsonObject(raw) &&
    "input_schema" in raw &&
    !Object.keys(raw).some((key) => SKILL_BODY.includes(fieldNamed(key) ?? ""))
  );
}

/** Chat Completions puts the tool under `function`, and every other shape has it at the top. */
function unwrapped({ function: inner, ...outer }: JsonObject): JsonObject {
  const tool: JsonObject = isJsonObject(inner)
    ? { ...outer, ...inner }
    : { ...outer, ...(inner && { function: inner }) };
  if (tool.type === "function" || tool.type === "custom") delete tool.type;
  return tool;
}

function readFields(raw: unknown, source: string, known: string[]): ImportEntry | Rejection {
  if (!isJsonObject(raw)) return { source, ...say("tool.not_object") };
  const fields = new Map<string, Json>();
  const unknown = new Map<string, Json>();
  const warnings: string[] = [];
  for (const [key, value] of Object.entries(unwrapped(raw))) {
    const field = SPELLINGS.get(key.trim()) ?? fieldNamed(key) ?? "";
    if (value === null || IGNORED_KEYS.includes(key)) continue;
    if (fields.has(field)) return { source, ...say("tool.spelt_twice", { field }) };
    if (known.includes(field)) fields.set(field, value);
    else unknown.set(key, value);
    const meant = !field && fieldLike(key);
    if (meant && known.includes(meant)) warnings.push(inWords("tool.kept_as_metadata", { key, meant }));
  }
  if (!fields.has("name") && typeof raw.type === "string" && unknown.has("type"))
    return { source, ...say("tool.run_by_provider", { type: raw.type }) };

  const [schemaKey] =
    [...unknown].find(([, value]) => isJsonObject(value) && isJsonObject(value.properties)) ?? [];
  if (schemaKey && !fields.has("input_schema")) warnings.push(inWords("tool.no_input", { schemaKey }));

  const given = fields.get("description") ?? "";
  if (typeof given === "string") fields.set("description", cleanText(given));
  // Providers and MCP let a tool go without one.
  if (
    typeof given === "string" &&
    !given.trim() &&
    (known === TOOL_FIELDS || isToolShaped(raw) || isBareTool(raw))
  ) {
    fields.set(
      "description",
      [raw.title, fields.get("name")].find((text) => text && typeof text === "string") ?? "",
    );
    warnings.push(inWords("tool.no_description"));
  }
  // A hint may ask for more care, and never for less.
  const hints = raw.annotations;
  if (isJsonObject(hints) && hints.destructiveHint === true && hints.readOnlyHint !== true)
    fields.set("effect", fields.get("effect") ?? "destructive");
  const version = looseVersion(fields.get("version") ?? null);
  if (version) fields.set("version", version);
  else if (fields.has("version")) {
    unknown.set("version", fields.get("version") ?? null);
    fields.delete("version");
  }
  const metadata = fields.get("metadata") ?? {};
  if (isJsonObject(metadata)) fields.set("metadata", { ...Object.fromEntries(unknown), ...metadata });

  const read = readEntry(Object.fromEntries(fields), source);
  if (!("document" in read)) return read;
  // Instructions may only carry their Python, so there `entry` must be given.
  const own =
    read.document.instructions.trim() || read.document.needs_executor
      ? read.document
      : adoptPython(read.document, (warning) => warnings.push(warning));
  const plain = withoutDescribedResult(own);
  const runsElsewhere = isToolShaped(raw) && runKind(plain) === "instructions";
  const document: SkillDocument = runsElsewhere ? { ...plain, needs_executor: true } : own;
  return { ...read, document, warnings, format: document.needs_executor ? "tool_list" : read.format };
}

/**
 * Reads a tool in OpenAI's, Anthropic's or MCP's shape, as a skill that needs an executor.
 * Every other key goes to metadata, so that a tool from elsewhere cannot bring steps or access of its own.
 */
export function readTool(raw: unknown, source: string): ImportEntry | Rejection {
  return readFields(raw, source, TOOL_FIELDS);
}

/** Reads one item of an operator's list: a tool, a skill document, or a tool with some of a document's fields. */
export function readListed(raw: unknown, source: string): ImportEntry | Rejection {
  return readFields(raw, source, DOCUMENT_FIELDS);
}
