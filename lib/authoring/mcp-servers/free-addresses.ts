import type { Transaction } from "@/lib/platform/database/db";
import { isOwnAddress, prefixedAddress } from "@/lib/skills/served/address";
import { overlap, type Place, placeKey } from "@/lib/skills/served/collide";
import type { ToolSkill } from "./find-tool-skills";

/**
 * Gives each new offer of a server the address to serve it at: its own, unless Skillyard or another skill has that.
 * So an import never changes what an address already gives. `own` are the server's skills, which may overlap it.
 */
export async function freeAddresses(
  db: Transaction,
  connection: string,
  own: ToolSkill[],
): Promise<(wanted: Place) => string> {
  const where = { kind: { not: "tool" }, state: { not: "archived" as const } };
  const rows = await db.skill.findMany({ where, select: { id: true, kind: true, address: true } });
  const ownIds = new Set(own.map(({ skill }) => skill.id));
  const others = rows.filter(({ id }) => !ownIds.has(id)) as Place[];
  const templates = others.filter(({ kind }) => kind === "template");
  const taken = new Set((rows as Place[]).map(placeKey));
  const collides = (place: Place): boolean =>
    taken.has(placeKey(place)) ||
    (place.kind !== "prompt" && isOwnAddress(place.address)) ||
    (place.kind === "template" ? others : templates).some((other) => overlap(place, other));
  return (wanted) => {
    const { kind } = wanted;
    let { address } = wanted;
    if (kind === "prompt") while (collides({ kind, address })) address = `${connection}_${address}`;
    else if (collides(wanted)) address = prefixedAddress(connection, address);
    taken.add(placeKey({ kind, address }));
    return address;
  };
}
