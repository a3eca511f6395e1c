import { z } from "zod";
import { can } from "@/lib/access/permissions";
import { verb } from "@/lib/access/verb";
import { requireConnection } from "@/lib/connectors/get-connection";
import { isCommand } from "@/lib/connectors/mcp/settings";
import type { ConnectorServices } from "@/lib/connectors/services";
import { Refusal } from "@/lib/platform/refusal";
import { type ProcessStatus, processStatusSchema } from "./status";
import { HEARTBEAT_MS, isLive, STATUS_KEPT_MS } from "./tend-commands";

const MAX_REPLICAS_SHOWN = 10;

export const processListSchema = z.object({
  items: z
    .array(processStatusSchema.extend({ replica: z.string() }))
    .describe("One for each replica that has run the command lately, with the latest change first."),
});

export type ProcessList = z.output<typeof processListSchema>;

export const getProcesses = verb({
  access: "library:read",
  scope: { connection: "name" },
  input: z.object({ name: z.string().max(200) }),
  run: async ({ connections, db, vault, now }: ConnectorServices, actor, { name }): Promise<ProcessList> => {
    const { open } = requireConnection(connections, name);
    if (!open || !isCommand(open.settings)) throw new Refusal(422, "command.not_one", { name });
    const own = open.client.process?.();
    const rows = await db.commandState.findMany({
      where: { connection: { name }, at: { gt: new Date(now().getTime() - STATUS_KEPT_MS) } },
      orderBy: { at: "desc" },
      take: MAX_REPLICAS_SHOWN,
    });
    const stored = rows.flatMap(({ replica, sealed, at }) => {
      const status = vault.open<ProcessStatus>(sealed);
      if (!status || (own && replica === connections.replica)) return [];
      const isGone = isLive(status) && now().getTime() - at.getTime() > 3 * HEARTBEAT_MS;
      return { ...status, ...(isGone && { state: "stopped" as const, since: at.toISOString() }), replica };
    });
    const items = [...(own ? [{ ...own, replica: connections.replica }] : []), ...stored];
    // A server may print any call's values, and what it was given to read.
    const mayRead = can(actor.role, "connections:manage");
    return {
      items: items
        .map(({ stderr, ...item }) => ({ ...item, ...(mayRead && { stderr }) }))
        .sort((one, other) => other.since.localeCompare(one.since)),
    };
  },
});
