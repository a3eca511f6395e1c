import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { callsDeletedBefore } from "@/lib/calls/deleted-calls";
import type { RoutingServices } from "@/lib/routing/services";
import { RETENTION_DAYS, retentionSchema } from "./retention-days";

export const retentionStateSchema = retentionSchema.extend({
  oldest_call_at: z.string().nullable().describe("Null while the log is empty."),
  calls_deleted_before: z.string().nullable().describe("Null until a call has been deleted."),
});

export const getRetention = verb({
  access: "library:read",
  scope: "open",
  input: z.object({}),
  run: async (services: RoutingServices): Promise<z.output<typeof retentionStateSchema>> => {
    const oldest = await services.db.call.findFirst({ orderBy: { id: "asc" }, select: { startedAt: true } });
    return {
      retention_days: services.settings.get(RETENTION_DAYS),
      oldest_call_at: oldest?.startedAt.toISOString() ?? null,
      calls_deleted_before: (await callsDeletedBefore(services))?.toISOString() ?? null,
    };
  },
});
