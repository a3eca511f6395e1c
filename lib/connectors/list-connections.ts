import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { type ConnectionSummary, summarize } from "./connection-summary";
import { connectionUsers } from "./connection-users";
import { openBreakers } from "./open-breakers";
import type { ConnectorServices } from "./services";

export const listConnections = verb({
  access: "library:read",
  scope: "open",
  input: z.object({}),
  run: async (services: ConnectorServices): Promise<{ items: ConnectionSummary[] }> => {
    const users = connectionUsers(services);
    const breakers = await openBreakers(services);
    return { items: services.connections.all().map((connection) => summarize(connection, users, breakers)) };
  },
});
