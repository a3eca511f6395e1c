import type { IncomingHttpHeaders } from "node:http";
import { type Caller, validTraceparent } from "@/lib/access/caller";
import { isAccessToken } from "@/lib/access/credentials";
import type { Admission } from "@/lib/api/admission";
import { authenticate, bearerOf, idHeader } from "@/lib/api/authenticate";
import type { Resource } from "@/lib/api/oauth/addresses";
import { readAccessToken } from "@/lib/api/oauth/read-access-token";
import type { ApiServices } from "@/lib/api/services";
import { Refusal } from "@/lib/platform/refusal";

/** An agent by its key, or a person by an access token. No header says who that person is. */
export async function identify(
  services: ApiServices,
  headers: IncomingHttpHeaders,
  at: Resource,
  admission: Admission,
): Promise<Caller> {
  const secret = bearerOf(headers);
  if (secret && isAccessToken(secret)) {
    admission.requireDatabase();
    return {
      ...(await readAccessToken(services, secret, at)),
      conversationId: idHeader(headers, "x-conversation-id") ?? null,
      traceparent: validTraceparent(headers.traceparent),
    };
  }
  const caller = (await authenticate(services, "agent", headers)) as Caller;
  if (at.agent && at.agent !== caller.agent.name)
    throw new Refusal(403, "auth.other_agent", { name: at.agent });
  return caller;
}
