import { Unreadable } from "@/lib/formats/folder/unreadable";
import { checkCount, collect } from "@/lib/formats/import/collect";
import type { ImportEntry, ImportReading, Rejection } from "@/lib/formats/import/entry";
import { readEntry } from "@/lib/formats/import/read-entry";
import { markedName } from "@/lib/formats/import/tool-name";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { inWords, say } from "@/lib/platform/message";
import { shorten } from "@/lib/platform/shorten";
import { storable } from "@/lib/platform/text";
import { connectionName } from "./connection-name";
import { type ApiOperation, listOperations } from "./list-operations";
import { objectIn, textIn } from "./loose";
import { readOperation, tagsOf } from "./read-operation";
import { needed, type ResolvedDocument, resolveDocument } from "./resolve-document";
import { documentAddress, ownAddress } from "./server-address";
import { suggestConnection } from "./suggest-connection";

/** Each skill carries a copy of the schemas that it uses, so a small document can grow large. */
export const MAX_GENERATED_CHARACTERS = 100_000_000;

type Target = { connection: string; ownServer?: string };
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
    if (error instanceof Unreadable) return { source, ...say(error) };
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
  { connection, ownServer }: Target,
): ImportEntry | Rejection {
  const { skill, warnings } = readOperation(document, found, connection);
  if (ownServer !== undefined)
    warnings.push(
      inWords("openapi.own_server", { ownServer: storable(shorten(ownServer, 300)) || "/", connection }),
    );
  // One that is then refused has cost as much.
  reading.generatedCharacters = (reading.generatedCharacters ?? 0) + JSON.stringify(skill).length;
  const read = readEntry(skill, source, "openapi");
  const operation = { method: found.method, path: found.path, tags: tagsOf(found) };
  return "document" in read ? { ...read, warnings, operation } : read;
}

/** Adds a skill for each operation to a reading, and a connection for each of their servers. */
export async function readOpenApi(reading: ImportReading, data: JsonObject, where: Where): Promise<void> {
  const version = textIn(data.openapi ?? data.swagger ?? data.swaggerVersion);
  if (!/^[23](\.|$)/.test(version))
    throw new Unreadable("openapi.bad_version", { version: shorten(version, 20) });
  const document = await resolveDocument(data);
  const operations = readPaths(reading, document, where.source);
  if (operations.length === 0) throw new Unreadable("openapi.no_operations");
  checkCount(operations.length);

  const shared = where.connection ?? connectionName(textIn(objectIn(data.info).title));
  const address = documentAddress(document.resolved);
  const targetOf = (found: ApiOperation): Target => {
    const ownServer = ownAddress(found, address);
    // The name depends on the address alone, so that a later import finds the same connection.
    return { connection: ownServer === undefined ? shared : markedName(shared, ownServer), ownServer };
  };
  const served = new Map<string, { at: string; operations: ApiOperation[] }>();
  for (const found of operations) {
    const { connection, ownServer } = targetOf(found);
    const server = served.get(connection) ?? { at: ownServer ?? address, operations: [] };
    server.operations.push(found);
    served.set(connection, server);
  }
  for (const [name, server] of served) {
    if (reading.connections.some((known) => known.name === name)) continue;
    const suggested = suggestConnection(document.resolved, server.operations, server.at);
    reading.connections.push({ name, suggested });
  }

  for (const [index, found] of operations.entries()) {
    if ((reading.generatedCharacters ?? 0) > MAX_GENERATED_CHARACTERS) {
      const message = say("openapi.too_large", {
        max: MAX_GENERATED_CHARACTERS / 1e6,
        count: operations.length - index,
      });
      reading.rejected.push({ source: where.source, ...message });
      return;
    }
    const source = `${where.source}, ${found.method} ${shorten(found.path, 300)}`;
    const read = orRejection(source, () => entryFor(reading, document, found, source, targetOf(found)));
    await collect(reading, read, where.path);
  }
}
