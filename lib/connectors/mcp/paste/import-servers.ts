import { deburr } from "es-toolkit";
import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { demandTeams, teamField } from "@/lib/access/teams/team";
import { verb } from "@/lib/access/verb";
import type { Connections } from "@/lib/connectors/connections";
import { keepSecrets } from "@/lib/connectors/keep-secrets";
import {
  type ConnectionSettings,
  connectionSettingsSchema,
  kindOf,
  withoutSecrets,
} from "@/lib/connectors/kinds";
import { withRealFolders } from "@/lib/connectors/mcp/command/check-folders";
import { namedFolders } from "@/lib/connectors/mcp/command/named-folders";
import { readCommand } from "@/lib/connectors/mcp/command/read-command";
import { foldersSchema } from "@/lib/connectors/mcp/command/settings";
import { isCommand, type McpSettings, mcpKind } from "@/lib/connectors/mcp/settings";
import type { ConnectorServices } from "@/lib/connectors/services";
import { Failure } from "@/lib/platform/failure";
import type { Json, JsonObject } from "@/lib/platform/json";
import { inWords, sayAt } from "@/lib/platform/message";
import { type FieldProblem, invalidInput, isRefusal, parseInput } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";
import type { PastedServer, PasteReport } from "./preview";
import { readBlock } from "./read-block";
import { isSecretPlaceholder, readEntry } from "./read-entry";

const choiceSchema = z.strictObject({
  name: nameSchema.optional(),
  skip: z.boolean().optional(),
  network: z.boolean().optional(),
  folders: foldersSchema.optional(),
});

type Choice = z.output<typeof choiceSchema>;
type Pasted = { row: PastedServer; settings?: JsonObject };

function tidyName(key: string): string {
  return (
    deburr(key)
      .replace(/[^\w-]+/g, "_")
      .replace(/^_+|_+$/g, "")
      .slice(0, 60) || "mcp"
  );
}

/** With no secret, though the settings may still hold placeholders. */
function shown(settings: McpSettings): Pick<PastedServer, "transport" | "address" | "secrets"> {
  return {
    transport: isCommand(settings) ? "stdio" : "http",
    address: mcpKind.address(settings).replace(/(?<=^https?:\/\/)[^/]*@/, ""),
    secrets: [settings.env, settings.headers, settings.query].flatMap((fields) => Object.keys(fields ?? {})),
  };
}

async function readServer(
  { config }: ConnectorServices,
  [key, raw]: [string, Json],
  inputs: JsonObject[],
  values: Record<string, string>,
): Promise<Pasted> {
  const row: PastedServer = {
    key,
    name: tidyName(key),
    status: "new",
    address: "",
    secrets: [],
    placeholders: [],
    suggested_folders: [],
    notes: [],
  };
  try {
    const { settings, placeholders, notes, isDisabled } = readEntry(raw, inputs, values);
    const mcp = settings as McpSettings;
    Object.assign(row, shown(mcp), { placeholders, notes });
    if (placeholders.length === 0) parseInput(connectionSettingsSchema, { ...settings, cwd: undefined });
    if (isCommand(mcp)) {
      readCommand([mcp.command, ...(mcp.args ?? [])]);
      const suggested = await namedFolders(config, mcp);
      row.suggested_folders = suggested.folders;
      row.notes.push(...suggested.notes);
    }
    return {
      row: isDisabled ? { ...row, status: "skipped", notes: [inWords("paste.disabled"), ...row.notes] } : row,
      settings,
    };
  } catch (error) {
    if (!(isRefusal(error) || error instanceof Failure)) throw error;
    return { row: { ...row, status: "unusable", notes: [error.message] } };
  }
}

/** A second paste of the same block makes nothing twice. Any other server gets a name that is free. */
function settleName(row: PastedServer, connections: Connections, taken: Set<string>): void {
  const wanted = row.name;
  for (let count = 2; ; count++) {
    const known = connections.find(row.name);
    if (!known && !taken.has(row.name)) break;
    const settings = known?.open?.settings;
    if (
      settings?.type === "mcp" &&
      !taken.has(row.name) &&
      kindOf(settings).address(settings) === row.address
    ) {
      row.status = "exists";
      break;
    }
    row.name = `${wanted}_${count}`;
  }
  taken.add(row.name);
}

async function checked(
  connections: Connections,
  { row, settings }: Pasted,
  choice: Choice = {},
): Promise<ConnectionSettings> {
  const { network = false, folders = [] } = choice;
  try {
    const given = await withRealFolders(
      parseInput(connectionSettingsSchema, {
        ...settings,
        ...(row.transport === "stdio" && { network, folders }),
      }),
    );
    await connections.check(given);
    return keepSecrets(given, undefined);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    throw invalidInput(
      error.errors.map((problem) => ({ ...problem, path: `servers.${row.key}.${problem.path}` })),
    );
  }
}

export const importServers = verb({
  access: "connections:manage",
  input: z.strictObject({
    text: z.string().max(500_000).describe("The `mcpServers` or `servers` block, or the file that holds it."),
    team: teamField,
    dry_run: z.boolean().default(false).describe("Says what would be made, and what must be given for it."),
    values: z
      .record(z.string(), z.string().max(16_000))
      .default({})
      .describe("A value for each placeholder."),
    servers: z.record(z.string(), choiceSchema).default({}).describe("Choices for each server, by its key."),
  }),
  run: async (
    services: ConnectorServices,
    actor,
    { text, team, dry_run, values, servers: choices },
  ): Promise<PasteReport> => {
    const { connections, vault } = services;
    const { servers, inputs } = readBlock(text);
    const pasted = await Promise.all(servers.map((server) => readServer(services, server, inputs, values)));
    const choiceOf = ({ key }: PastedServer): Choice | undefined =>
      Object.hasOwn(choices, key) ? choices[key] : undefined;
    const taken = new Set(Object.values(choices).flatMap(({ name, skip }) => (skip ? [] : (name ?? []))));
    for (const { row } of pasted.filter(({ settings }) => settings)) {
      const { name, skip } = choiceOf(row) ?? {};
      if (skip !== undefined) row.status = skip ? "skipped" : "new";
      if (name) row.name = name;
      else settleName(row, connections, taken);
    }
    const fresh = pasted.filter(({ row }) => row.status === "new");
    const report: PasteReport = {
      servers: pasted.map(({ row }) => row),
      placeholders: [
        ...new Set(pasted.flatMap(({ row, settings }) => (settings ? row.placeholders : []))),
      ].map((id) => {
        const description = inputs.find((input) => `input:${input.id}` === id)?.description;
        return {
          id,
          description: typeof description === "string" ? description : undefined,
          secret: isSecretPlaceholder(id, inputs),
        };
      }),
    };
    const problems: FieldProblem[] = Object.keys(choices).flatMap((key) =>
      servers.some(([known]) => known === key) ? [] : sayAt(`servers.${key}`, "paste.no_such_server"),
    );
    for (const id of new Set(dry_run ? [] : fresh.flatMap(({ row }) => row.placeholders)))
      if (!Object.hasOwn(values, id)) problems.push(sayAt(`values.${id}`, "paste.no_value"));
    if (problems.length > 0) throw invalidInput(problems);
    if (dry_run || fresh.length === 0) return report;

    const ready = await Promise.all(
      fresh.map(async (each) => [each.row, await checked(connections, each, choiceOf(each.row))] as const),
    );
    await commitChange(services, actor, "connections", async ({ tx, at, audit }) => {
      await demandTeams(tx, { team });
      for (const [row, settings] of ready) {
        const { name } = row;
        if (connections.find(name) || (await tx.connection.findUnique({ where: { name } })))
          throw invalidInput([sayAt(`servers.${row.key}.name`, "connection.exists", { name })]);
        await tx.connection.create({
          data: { name, team, type: "mcp", sealed: vault.seal(settings), createdAt: at, updatedAt: at },
        });
        audit({ action: "connection.created", subject: name, after: withoutSecrets(settings) });
        row.status = "created";
      }
    });
    return report;
  },
});
