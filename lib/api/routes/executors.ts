import { z } from "zod";
import { type Route, verbRoute } from "@/lib/api/route";
import { bindResultSchema, bindSkills } from "@/lib/authoring/executors/bind-skills";
import { listUnbound, unboundSchema } from "@/lib/authoring/executors/list-unbound";

export const executorRoutes: Route[] = [
  verbRoute({
    method: "get",
    path: "/executors/unbound",
    summary: "List the skills that need an executor",
    verb: listUnbound,
    returns: z.object({ items: z.array(unboundSchema), next_cursor: z.string().nullable() }),
  }),
  verbRoute({
    method: "post",
    path: "/executors/bind",
    summary: "Bind skills that need an executor to an HTTP or MCP connection, by name",
    verb: bindSkills,
    returns: z.object({ results: z.array(bindResultSchema) }),
  }),
];
