import { unreadableConnection } from "@/lib/connectors/choose-connection";
import type { Connections } from "@/lib/connectors/connections";
import { requireConnection } from "@/lib/connectors/get-connection";
import { withDeadline } from "@/lib/platform/deadline";
import { messageOf } from "@/lib/platform/failure";
import type { Json } from "@/lib/platform/json";
import { Refusal } from "@/lib/platform/refusal";
import type { SkillKind } from "@/lib/skills/document";

export const LISTING_MS = 30_000;

/** What an MCP connection's server offers now, without the connection's secrets. Refuses with 502 if it cannot say. */
export async function askForOffers(
  connections: Connections,
  name: string,
  kind: SkillKind = "tool",
): Promise<Json[]> {
  const { type, open } = requireConnection(connections, name);
  if (!open) throw new Refusal(409, unreadableConnection(name));
  const { client, scrub } = open;
  const { listOffers } = client;
  if (!listOffers) throw new Refusal(422, `"${name}" is a connection of type ${type}, not an MCP server.`);
  try {
    return scrub(
      await withDeadline({ ms: LISTING_MS, what: `Listing the ${kind}s of "${name}"` }, (signal) =>
        listOffers(signal, kind),
      ),
    );
  } catch (error) {
    throw new Refusal(502, scrub(messageOf(error)));
  }
}
