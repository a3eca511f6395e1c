import type { Actor } from "./actor";
import type { AgentIdentity } from "./keyring";
import type { Member } from "./teams/membership";

export const MAX_ID_LENGTH = 256;

/** An agent, acting for one end user. */
export type Caller = {
  agent: AgentIdentity;
  /** Both ids are the bytes that were sent, since stored keys are hashed from those. `headerText` reads them. */
  userId: string | null;
  /** Where Skillyard signed the user in itself: the id of their account. */
  accountId?: string;
  /** Their sign-in to the MCP client that sent the request. */
  signInId?: string;
  /** In the playground: who stands in for the user. */
  operator?: Member;
  /** Where an API token tries a skill or plays a user: its id. */
  tokenId?: string;
  /** Only roles that the agent was given. */
  roles: string[];
  conversationId: string | null;
  /** The W3C trace context that came with the request. */
  traceparent?: string;
};

/** One that is malformed is ignored, as its specification asks. */
export function validTraceparent(given: unknown): string | undefined {
  const isValid =
    typeof given === "string" && /^00-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}$/.test(given);
  return isValid ? given : undefined;
}

export function callerFor(
  agent: AgentIdentity,
  claims: { userId?: string; roles?: string[]; conversationId?: string; traceparent?: unknown } = {},
): Caller {
  return {
    agent,
    userId: claims.userId || null,
    roles: claims.roles?.filter((role) => agent.roles.includes(role)) ?? [],
    conversationId: claims.conversationId || null,
    traceparent: validTraceparent(claims.traceparent),
  };
}

/** For the caller that stands for an operator. */
export function signedInAs({ kind, id }: Actor): Pick<Caller, "accountId" | "tokenId"> {
  if (kind === "system") return {};
  return kind === "user" ? { accountId: id } : { tokenId: id };
}

/** Calls, artifacts, confirmations and idempotency keys belong to the agent and the user together. */
export function ownerKey(caller: Caller): string {
  return JSON.stringify([caller.agent.id, caller.userId]);
}
