import type { Actor } from "@/lib/access/actor";
import { unreadableConnection } from "@/lib/connectors/choose-connection";
import type { Connections } from "@/lib/connectors/connections";
import { requireConnection } from "@/lib/connectors/get-connection";
import { consoleHolder } from "@/lib/connectors/logins/holder";
import { withDeadline } from "@/lib/platform/deadline";
import { messageOf, toFailure } from "@/lib/platform/failure";
import type { Json } from "@/lib/platform/json";
import { say } from "@/lib/platform/message";
import { Refusal } from "@/lib/platform/refusal";
import type { SkillKind } from "@/lib/skills/document";

export const LISTING_MS = 30_000;

/** What an MCP connection's server offers now, without the connection's secrets. Refuses with 502 if it cannot say. */
export async function askForOffers(
  connections: Connections,
  actor: Actor,
  name: string,
  kind: SkillKind = "tool",
): Promise<Json[]> {
  const { type, open } = requireConnection(connections, name);
  if (!open) throw new Refusal(409, unreadableConnection(name));
  if (!open.client.listOffers) throw new Refusal(422, "connection.not_mcp", { name, type });
  const own = await connections.openFor(name, open, consoleHolder(actor));
  const listOffers = own?.client.listOffers;
  if (!listOffers) throw new Refusal(409, "login.needed_in_console", { name });
  const { scrub } = own;
  try {
    return scrub(
      await withDeadline(
        { ms: LISTING_MS, whyLate: (ms) => say("timeout.listing", { kind, name, ms }) },
        (signal) => listOffers(signal, kind),
      ),
    );
  } catch (error) {
    if (toFailure(error).kind === "needs_authorization")
      throw new Refusal(409, "login.needed_in_console", { name });
    throw new Refusal(502, { code: toFailure(error).code, message: scrub(messageOf(error)) });
  }
}
