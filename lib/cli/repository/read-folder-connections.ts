import { realpath } from "node:fs/promises";
import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import type { JsonObject } from "@/lib/platform/json";
import { variablesOf } from "@/lib/repository/files/read-settings";
import { fill } from "@/lib/repository/files/variables";
import { joinSettings } from "@/lib/repository/kinds/connections";
import { gatherSettings } from "./gather-settings";

/** The settings in a folder's `_connections`, by name, with their secrets from this process's variables. */
export async function readFolderConnections(path: string): Promise<JsonObject> {
  const { files, problems } = await gatherSettings(await realpath(path));
  if (problems[0]) throw new CommandError(EXIT.usage, `${problems[0].source}: ${problems[0].message}`);
  const connections = files.filter(({ kind }) => kind.name === "connection");
  if (connections.length === 0)
    throw new CommandError(
      EXIT.usage,
      `${path} has no file in _connections. Give the folder that holds that.`,
    );
  const unset = connections.flatMap(variablesOf).filter((name) => !process.env[name]);
  if (unset.length > 0)
    throw new CommandError(EXIT.usage, `Set ${unset.join(", ")}, which the connections name.`);
  return Object.fromEntries(
    connections.map(({ name, fields, secrets }) => {
      const filled = [...secrets].map(
        ([at, { text }]) => [at, fill(text, (variable) => process.env[variable] ?? "")] as const,
      );
      return [name, joinSettings({ fields, secrets: new Map(filled) }) as JsonObject];
    }),
  );
}
