import type { IncomingHttpHeaders } from "node:http";
import type { Actor } from "@/lib/access/actor";
import { type Caller, callerFor } from "@/lib/access/caller";
import { headerText } from "@/lib/access/header-text";
import type { Keyring } from "@/lib/access/keyring";
import { demand } from "@/lib/access/verb";
import { sayAt } from "@/lib/platform/message";
import { invalidInput, Refusal } from "@/lib/platform/refusal";
import { commaList } from "@/lib/platform/text";
import type { Access } from "./route";

export const MAX_ID_LENGTH = 256;

export function idHeader(headers: IncomingHttpHeaders, name: string): string | undefined {
  const value = headers[name] as string | undefined;
  if (value && value.length > MAX_ID_LENGTH) {
    throw invalidInput([sayAt(name, "header.too_long", { max: MAX_ID_LENGTH })]);
  }
  return value || undefined;
}

export function authenticate(
  keyring: Keyring,
  access: Access,
  headers: IncomingHttpHeaders,
): Caller | Actor | undefined {
  if (access === "public") return undefined;
  const secret = /^Bearer +(\S.*)$/i.exec(headers.authorization ?? "")?.[1];
  if (!secret) throw new Refusal(401, "auth.missing");
  const identity = keyring.identify(secret);
  if (!identity) throw new Refusal(401, "auth.unknown");

  if (identity.kind !== "agent") {
    if (access === "agent") throw new Refusal(403, "auth.needs_key");
    demand(identity, typeof access === "string" ? access : access.agentOr);
    return identity;
  }
  if (typeof access === "string" && access !== "agent") {
    throw new Refusal(403, "auth.needs_token");
  }
  const roles = headers["x-user-roles"] as string | undefined;
  return callerFor(identity, {
    userId: idHeader(headers, "x-user-id"),
    roles: roles ? commaList(headerText(roles)) : undefined,
    conversationId: idHeader(headers, "x-conversation-id"),
    traceparent: headers.traceparent,
  });
}
