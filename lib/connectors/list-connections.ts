import { z } from "zod";
import { teamFilter } from "@/lib/access/teams/team";
import { verb } from "@/lib/access/verb";
import { type ConnectionSummary, summarize } from "./connection-summary";
import { connectionUsers } from "./connection-users";
import { openBreakers } from "./open-breakers";
import type { ConnectorServices } from "./services";

export const listConnections = verb({
  access: "library:read",
  scope: "open",
  input: z.object({ team: teamFilter }),
  run: async (services: ConnectorServices, _actor, { team }): Promise<{ items: ConnectionSummary[] }> => {
    const users = connectionUsers(services);
    const breakers = await openBreakers(services);
    const wanted = services.connections.all().filter((connection) => !team || connection.team === team);
    return { items: wanted.map((connection) => summarize(connection, users, breakers)) };
  },
});
