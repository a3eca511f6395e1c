import { stat } from "node:fs/promises";
import { readFolderConnections } from "@/lib/cli/repository/read-folder-connections";
import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import { parseJson } from "@/lib/formats/folder/parse-json";
import { Unreadable } from "@/lib/formats/folder/unreadable";
import { isJsonObject, type JsonObject } from "@/lib/platform/json";
import { readText } from "./read-text";

/** The file or the folder of --connections: each connection's settings, by its name. */
export async function readConnections(path: string | undefined): Promise<JsonObject> {
  if (path === undefined) return {};
  if ((await stat(path).catch(() => undefined))?.isDirectory()) return readFolderConnections(path);
  try {
    const connections = parseJson(await readText(path), path);
    if (isJsonObject(connections)) return connections;
    throw new CommandError(
      EXIT.usage,
      `${path} must hold one object, such as { "shop": { "type": "http", "base_url": "…" } }.`,
    );
  } catch (error) {
    throw error instanceof Unreadable ? new CommandError(EXIT.usage, error.message) : error;
  }
}
