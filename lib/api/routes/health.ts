import { z } from "zod";
import { type Route, route } from "@/lib/api/route";
import { proveWritable } from "@/lib/platform/database/prove-writable";
import { publicReason } from "@/lib/routing/embedding/embedder";

export const healthRoutes: Route[] = [
  route({
    method: "get",
    path: "/health",
    summary: "Say whether the server is up, and its database takes writes",
    access: "public",
    returns: z.object({
      status: z.literal("ok"),
      search: z.object({
        mode: z.enum(["hybrid", "lexical"]),
        pending: z.int(),
        reason: z.string().optional().describe("Why search is lexical."),
      }),
    }),
    run: async ({ services }) => {
      await proveWritable(services);
      const { mode, pending, state } = services.search.status();
      return { status: "ok", search: { mode, pending, reason: publicReason(state) ?? undefined } } as const;
    },
  }),
];
