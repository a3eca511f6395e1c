import { z } from "zod";
import { isMember } from "@/lib/access/teams/membership";
import { verb } from "@/lib/access/verb";
import type { Message } from "@/lib/platform/message";
import { Refusal } from "@/lib/platform/refusal";
import { whyUnusable } from "./choose-connection";
import { connectionSummarySchema, summarize } from "./connection-summary";
import { connectionUsers } from "./connection-users";
import type { Connections, KnownConnection } from "./connections";
import { guardedSettings } from "./guarded-settings";
import { connectionSettingsSchema, HIDDEN } from "./kinds";
import { redirectUriOf } from "./logins/provider";
import { openBreakers } from "./open-breakers";
import type { ConnectorServices } from "./services";

export const connectionDetailSchema = connectionSummarySchema.extend({
  settings: connectionSettingsSchema
    .nullable()
    .describe(
      `With ${HIDDEN} for each secret. Sent back like that, it keeps them. Null when unreadable, or another team's.`,
    ),
  secrets_stamp: z.string().nullable().describe("Changes whenever a secret does."),
  redirect_uri: z
    .string()
    .optional()
    .describe("For `oauth_user`: the address to register with the provider."),
});

export type ConnectionDetail = z.output<typeof connectionDetailSchema>;

export function requireConnection(connections: Connections, name: string): KnownConnection {
  const found = connections.find(name);
  if (!found) throw new Refusal(404, whyUnusable(connections, name) as Message);
  return found;
}

export const getConnection = verb({
  access: "library:read",
  scope: "sifted",
  input: z.object({ name: z.string().max(200) }),
  run: async (services: ConnectorServices, actor, { name }): Promise<ConnectionDetail> => {
    const found = requireConnection(services.connections, name);
    const isOauth = services.connections.personal(name)?.auth.type === "oauth_user";
    return {
      ...summarize(found, connectionUsers(services), await openBreakers(services)),
      redirect_uri: isOauth ? redirectUriOf(services.config, name) : undefined,
      ...guardedSettings(
        services.vault,
        name,
        isMember(actor, found.team) ? found.open?.settings : undefined,
      ),
    };
  },
});
