import type { IncomingHttpHeaders } from "node:http";
import type { Actor } from "@/lib/access/actor";
import { readUserToken } from "@/lib/access/agents/read-user-token";
import { type Caller, callerFor, MAX_ID_LENGTH } from "@/lib/access/caller";
import { isAccessToken } from "@/lib/access/credentials";
import { headerText } from "@/lib/access/header-text";
import type { AgentIdentity } from "@/lib/access/keyring";
import { demand } from "@/lib/access/verb";
import { sayAt } from "@/lib/platform/message";
import { invalidInput, Refusal } from "@/lib/platform/refusal";
import { commaList } from "@/lib/platform/text";
import type { Access } from "./route";
import type { ApiServices } from "./services";

export function idHeader(headers: IncomingHttpHeaders, name: string): string | undefined {
  const value = headers[name] as string | undefined;
  if (value && value.length > MAX_ID_LENGTH) {
    throw invalidInput([sayAt(name, "header.too_long", { max: MAX_ID_LENGTH })]);
  }
  return value || undefined;
}

export function bearerOf(headers: IncomingHttpHeaders): string | undefined {
  return /^Bearer +(\S.*)$/i.exec(headers.authorization ?? "")?.[1];
}

/** Whom an agent's program says that it acts for: by their signed token, or on its own word. */
async function namedUser(
  { keyring, now }: ApiServices,
  agent: AgentIdentity,
  headers: IncomingHttpHeaders,
): Promise<{ userId?: string; roles?: string[] }> {
  const { userToken: rules } = keyring.userRules(agent.name);
  const token = headers["x-user-token"] as string | undefined;
  const roles = headers["x-user-roles"] as string | undefined;
  const userId = idHeader(headers, "x-user-id");
  if (!token) {
    if (rules?.required && (userId || roles)) throw new Refusal(403, "user_token.required");
    return { userId, roles: roles ? commaList(headerText(roles)) : undefined };
  }
  if (!rules) throw new Refusal(403, "user_token.not_set_up");
  if (userId || roles) throw new Refusal(403, "user_token.beside_headers");
  return readUserToken(token, rules, now());
}

export async function authenticate(
  services: ApiServices,
  access: Access,
  headers: IncomingHttpHeaders,
): Promise<Caller | Actor | undefined> {
  if (access === "public") return undefined;
  const secret = bearerOf(headers);
  if (!secret) throw new Refusal(401, "auth.missing");
  const identity = services.keyring.identify(secret);
  if (!identity) throw new Refusal(401, isAccessToken(secret) ? "auth.only_for_mcp" : "auth.unknown");

  if (identity.kind !== "agent") {
    if (access === "agent") throw new Refusal(403, "auth.needs_key");
    demand(identity, typeof access === "string" ? access : access.agentOr);
    return identity;
  }
  if (typeof access === "string" && access !== "agent") {
    throw new Refusal(403, "auth.needs_token");
  }
  const { userId, roles } = await namedUser(services, identity, headers);
  return callerFor(identity, {
    userId,
    roles,
    conversationId: idHeader(headers, "x-conversation-id"),
    traceparent: headers.traceparent,
  });
}
