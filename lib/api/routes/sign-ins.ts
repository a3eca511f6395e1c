import { z } from "zod";
import { listSignIns } from "@/lib/access/clients/list-sign-ins";
import { revokeSignIn } from "@/lib/access/clients/revoke-sign-in";
import { signInSchema } from "@/lib/access/clients/sign-in";
import { rateLimited } from "@/lib/api/rate-limited";
import { type Route, verbRoute } from "@/lib/api/route";

export const signInRoutes: Route[] = [
  verbRoute({
    method: "get",
    path: "/sign-ins",
    summary: "List the MCP clients that people are signed in to",
    verb: listSignIns,
    returns: z.object({ items: z.array(signInSchema), total: z.int() }),
  }),
  verbRoute({
    method: "delete",
    path: "/sign-ins/{id}",
    summary: "End a person's sign-in to an MCP client",
    verb: revokeSignIn,
    returns: signInSchema,
  }),
].map(rateLimited);
