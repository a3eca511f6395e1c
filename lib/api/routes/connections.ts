import { z } from "zod";
import { guardedRoute, ifMatchHeader } from "@/lib/api/guarded-route";
import { type Route, route, verbRoute } from "@/lib/api/route";
import { connectionSummarySchema } from "@/lib/connectors/connection-summary";
import { connectionDetailSchema, getConnection } from "@/lib/connectors/get-connection";
import { connectionSettingsSchema } from "@/lib/connectors/kinds";
import { listConnections } from "@/lib/connectors/list-connections";
import { removeConnection } from "@/lib/connectors/remove-connection";
import { saveConnection } from "@/lib/connectors/save-connection";
import { connectionTestSchema, testConnection } from "@/lib/connectors/test-connection";
import type { Fields } from "@/lib/platform/guard-fields";

export const connectionRoutes: Route[] = [
  verbRoute({
    method: "get",
    path: "/connections",
    summary: "List connections, with the skills that use each",
    verb: listConnections,
    returns: z.object({ items: z.array(connectionSummarySchema) }),
  }),
  guardedRoute(
    verbRoute({
      method: "get",
      path: "/connections/{name}",
      summary: "Get a connection, without its secrets",
      verb: getConnection,
      returns: connectionDetailSchema,
    }),
    ({ settings, secrets_stamp }: Fields) => ({ settings, secrets_stamp }),
  ),
  route({
    method: "put",
    path: "/connections/{name}",
    summary: "Create or replace a connection. `team` and `shared_with` may stand beside its settings",
    access: saveConnection.access,
    params: z.object({ name: z.string() }),
    headers: ifMatchHeader.extend({
      "If-None-Match": z.literal("*").optional().describe("Only create. An existing connection gets 412."),
    }),
    body: z.unknown(),
    documentedBody: connectionSettingsSchema,
    returns: z.looseObject({ name: z.string(), type: z.string() }),
    run: async ({ services, sender, params, body, header, answer }) => {
      const { etag, ...saved } = await saveConnection(services, sender, {
        ...params,
        settings: body,
        if_match: header("if-match"),
        create_only: header("if-none-match") === "*",
      });
      answer.headers.etag = etag;
      return saved;
    },
  }),
  verbRoute({
    method: "post",
    path: "/connections/{name}/test",
    summary: "Test a connection, as it is saved or with other settings",
    verb: testConnection,
    returns: connectionTestSchema,
  }),
  verbRoute({
    method: "delete",
    path: "/connections/{name}",
    summary: "Remove a connection that no published skill uses",
    verb: removeConnection,
    returns: z.object({ name: z.string() }),
  }),
];
