import { posix } from "node:path";
import { fieldNamed } from "@/lib/formats/folder/field-names";
import type { KindOfName } from "@/lib/formats/folder/read-capabilities";
import { isOpenApi, readOpenApi } from "@/lib/formats/openapi/read-openapi";
import { cleanText } from "@/lib/formats/text/clean-text";
import { withoutFence } from "@/lib/formats/text/without-fence";
import { isJsonObject, type Json } from "@/lib/platform/json";
import { say } from "@/lib/platform/message";
import { checkCount, collect } from "./collect";
import type { ImportReading } from "./entry";
import { checkContainers, parseData } from "./parse-data";
import { readFolderEntry } from "./read-folder-entry";
import { readJsonLines } from "./read-json-lines";
import { isBareTool, isToolShaped, readListed } from "./read-tool";

export type DataFile = {
  source: string;
  path: string;
  text: string;
  /** It came along in a folder, so it may be any JSON or YAML, such as package.json. */
  isIncidental: boolean;
};

export type ReadFilesOptions = {
  /** The connection that an OpenAPI document's operations use. */
  connection?: string;
  kindOf?: KindOfName;
};

const LIST_KEYS = ["tools", "functions", "skills"];
/** Gemini groups its tools under one of these. */
const GROUP_KEYS = ["functionDeclarations", "function_declarations"];
const TELLING_FIELDS = ["input_schema", "steps", "result", "instructions"];

/** The tools in one item of a list, where Gemini or Bedrock has wrapped them. */
function ungrouped(item: Json): Json[] {
  if (!isJsonObject(item)) return [item];
  const { toolSpec } = item;
  if (!isJsonObject(toolSpec)) return GROUP_KEYS.map((key) => item[key]).find(Array.isArray) ?? [item];
  const { inputSchema = {} } = toolSpec;
  return [{ ...toolSpec, inputSchema: (isJsonObject(inputSchema) && inputSchema.json) || inputSchema }];
}

/** A bare list, a provider's request, or the answer to MCP's tools/list. */
function listIn(data: Json | undefined): Json[] | undefined {
  if (Array.isArray(data)) return data.flatMap(ungrouped);
  if (!isJsonObject(data) || ("name" in data && "description" in data && !hasTools(data.tools)))
    return undefined;
  const holder = isJsonObject(data.result) ? data.result : data;
  return [...LIST_KEYS, ...GROUP_KEYS]
    .map((key) => holder[key])
    .find(Array.isArray)
    ?.flatMap(ungrouped);
}

function isTool(item: Json): boolean {
  return isToolShaped(item) || (isJsonObject(item) && "input_schema" in item);
}

function hasTools(list: Json | undefined): boolean {
  return Array.isArray(list) && list.some(isTool);
}

function looksLikeSkill(item: Json): boolean {
  if (!isJsonObject(item)) return false;
  if (isTool(item)) return "name" in item || "function" in item;
  return (
    "description" in item && Object.keys(item).some((key) => TELLING_FIELDS.includes(fieldNamed(key) ?? ""))
  );
}

/** By its text, since people save JSON Lines as .json, and a JSON list as .jsonl. */
function isJsonLines({ path, text }: DataFile): boolean {
  const start = text.trimStart();
  const isOneValue = /^(\[\s*\{|\{[^\S\n]*\n|\{\s*"(tools|functions|skills|jsonrpc)"\s*:)/.test(start);
  if (/\.(jsonl|ndjson)$/i.test(path)) return !isOneValue;
  const [first = "", rest] = /^(\{[^\n]*)\n\s*(\{)?/.exec(start)?.slice(1) ?? [];
  return rest !== undefined && /\},?$/.test(first.trimEnd()) && !/\.ya?ml$/i.test(path);
}

/** Reads JSON, JSON Lines or YAML. False when it holds neither tools, skills nor an OpenAPI document. */
export async function readDataFile(
  reading: ImportReading,
  given: DataFile,
  { kindOf, connection }: ReadFilesOptions,
): Promise<boolean> {
  const file = { ...given, text: withoutFence(cleanText(given.text)) };
  const { source, path, text, isIncidental } = file;
  if (!text.trim()) return false;
  checkContainers(text);
  if (isJsonLines(file)) {
    if (isIncidental && !/"name"\s*:/.test(text)) return false;
    if (/\},[^\S\n]*$/m.test(text)) reading.warnings.push({ source, ...say("import.trailing_commas") });
    for await (const read of readJsonLines(text, source)) await collect(reading, read, path);
    return true;
  }

  const data = await parseData(text, source, (text) =>
    reading.warnings.push({ source, ...say("import.warning", { text }) }),
  );
  if (isOpenApi(data)) {
    await readOpenApi(reading, data, { source, path, connection });
    return true;
  }
  const isUndescribed =
    isBareTool(data) && isJsonObject(data) && "name" in data && !String(data.description ?? "").trim();
  const list = listIn(data) ?? (isToolShaped(data) || isUndescribed ? [data] : undefined);
  if (isIncidental && !(list ?? [data]).some(looksLikeSkill)) return false;
  if (list) {
    checkCount(list.length);
    for (const [index, item] of list.entries())
      await collect(reading, readListed(item, `${source}, item ${index + 1}`), path);
    return list.length > 0;
  }
  if (!isJsonObject(data) || !Object.keys(data).some(fieldNamed)) return false;
  const folder = new Map([["skill.json", Buffer.from(JSON.stringify(data))]]);
  await collect(
    reading,
    readFolderEntry(folder, source, { folderName: posix.parse(path).name, kindOf }),
    path,
  );
  return true;
}
