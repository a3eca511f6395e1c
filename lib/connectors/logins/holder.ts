import type { Actor } from "@/lib/access/actor";
import { type Caller, signedInAs } from "@/lib/access/caller";

/** Whose a login is: one user's, through one agent or in the console. */
export type Holder = {
  /** Null in the console. */
  agent: { id: string; name: string } | null;
  userId: string;
  accountId?: string;
  tokenId?: string;
};

/** Undefined where no user stands behind the call. */
export function holderOf({
  agent,
  userId,
  accountId,
  tokenId,
}: Pick<Caller, "agent" | "userId" | "accountId" | "tokenId">): Holder | undefined {
  const isConsole = agent.name === "";
  if (!userId || (isConsole && !accountId && !tokenId)) return undefined;
  return { agent: isConsole ? null : { id: agent.id, name: agent.name }, userId, accountId, tokenId };
}

export function consoleHolder(actor: Actor): Holder | undefined {
  return actor.kind === "system" ? undefined : { agent: null, userId: actor.name, ...signedInAs(actor) };
}

/** An agent's word for who its user is never reaches the login of someone whom Skillyard signed in itself. */
export function holderKey({ agent, userId, accountId, tokenId }: Holder): string {
  const user = accountId ? ["account", accountId] : tokenId ? ["token", tokenId] : ["user", userId];
  return JSON.stringify([agent?.id ?? null, ...user]);
}
