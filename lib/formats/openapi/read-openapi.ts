import { Unreadable } from "@/lib/formats/folder/unreadable";
import { checkCount, collect } from "@/lib/formats/import/collect";
import type { ImportEntry, ImportReading, Rejection } from "@/lib/formats/import/entry";
import { readEntry } from "@/lib/formats/import/read-entry";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { shorten } from "@/lib/platform/text";
import { connectionName } from "./connection-name";
import { type ApiOperation, listOperations } from "./list-operations";
import { objectIn, textIn } from "./loose";
import { readOperation, tagsOf } from "./read-operation";
import { needed, type ResolvedDocument, resolveDocument } from "./resolve-document";
import { suggestConnection } from "./suggest-connection";

/** Each skill carries a copy of the schemas that it uses, so a small document can grow large. */
export const MAX_GENERATED_CHARACTERS = 100_000_000;

type Where = { source: string; path: string; connection?: string };

export function isOpenApi(data: Json): data is JsonObject {
  return (
    isJsonObject(data) && (textIn(data.openapi) || textIn(data.swagger) || textIn(data.swaggerVersion)) !== ""
  );
}

function orRejection<Value>(source: string, read: () => Value): Value | Rejection {
  try {
    return read();
  } catch (error) {
    if (error instanceof Unreadable) return { source, message: error.message };
    throw error;
  }
}

function readPaths(reading: ImportReading, { resolved }: ResolvedDocument, source: string): ApiOperation[] {
  const paths: [string, JsonObject][] = [];
  for (const [path, item] of Object.entries(objectIn(resolved.paths))) {
    if (path.startsWith("x-")) continue;
    const read = orRejection(`${source}, ${shorten(path, 300)}`, () => paths.push([path, needed(item)]));
    if (typeof read !== "number") reading.rejected.push(read);
  }
  return listOperations(paths);
}

function entryFor(
  reading: ImportReading,
  document: ResolvedDocument,
  found: ApiOperation,
  source: string,
  connection: string,
): ImportEntry | Rejection {
  const { skill, warnings } = readOperation(document, found, connection);
  // One that is then refused has cost as much.
  reading.generatedCharacters = (reading.generatedCharacters ?? 0) + JSON.stringify(skill).length;
  const read = readEntry(skill, source, "openapi");
  const operation = { method: found.method, path: found.path, tags: tagsOf(found) };
  return "document" in read ? { ...read, warnings, operation } : read;
}

/** Adds a skill for each operation to a reading, and the connection that they share. */
export async function readOpenApi(reading: ImportReading, data: JsonObject, where: Where): Promise<void> {
  const version = textIn(data.openapi ?? data.swagger ?? data.swaggerVersion);
  if (!/^[23](\.|$)/.test(version))
    throw new Unreadable(
      `This is OpenAPI ${shorten(version, 20)}. Versions 2.0, 3.0 and 3.1 can be imported.`,
    );
  const document = await resolveDocument(data);
  const operations = readPaths(reading, document, where.source);
  if (operations.length === 0) throw new Unreadable('This OpenAPI document has no operation under "paths".');
  checkCount(operations.length);

  const connection = where.connection ?? connectionName(textIn(objectIn(data.info).title));
  if (!reading.connections.some(({ name }) => name === connection))
    reading.connections.push({
      name: connection,
      suggested: suggestConnection(document.resolved, operations),
    });

  for (const [index, found] of operations.entries()) {
    if ((reading.generatedCharacters ?? 0) > MAX_GENERATED_CHARACTERS) {
      const message = `The import's skills pass ${MAX_GENERATED_CHARACTERS / 1e6} MB, so the last ${operations.length - index} operations were left out. Import in parts.`;
      reading.rejected.push({ source: where.source, message });
      return;
    }
    const source = `${where.source}, ${found.method} ${shorten(found.path, 300)}`;
    const read = orRejection(source, () => entryFor(reading, document, found, source, connection));
    await collect(reading, read, where.path);
  }
}
