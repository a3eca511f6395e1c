import { markedName, toolName } from "@/lib/formats/import/tool-name";
import type { Transaction } from "@/lib/platform/database/db";
import { RESERVED_NAMES } from "@/lib/runtime/built-ins/built-in-tools";
import { skillKey } from "@/lib/skills/find-skill";
import { normalizeText } from "@/lib/skills/normalize-text";
import type { ToolSnapshot } from "./tool-snapshot";

/** Only a tool is called by its skill's name, so the others leave those names free. */
function wantedName({ kind, name, listing }: ToolSnapshot): string {
  return kind ? `${kind}_${typeof listing?.name === "string" ? listing.name : name}` : name;
}

function precedence({ kind, name }: ToolSnapshot): number {
  return kind ? 0 : 1 + Number(toolName(name) === name);
}

/** A free skill name for each offer. A tool never takes over a namesake, which would hand it that skill's grants. */
export async function nameTools(
  db: Transaction,
  connection: string,
  offers: ToolSnapshot[],
): Promise<Map<ToolSnapshot, string>> {
  const skills = await db.skill.findMany({ select: { key: true } });
  const taken = new Set([...RESERVED_NAMES, ...skills.map(({ key }) => key)]);
  const names = new Map<ToolSnapshot, string>();
  // A valid name goes first, so that it is not lost to one that was made to look like it.
  for (const offer of offers.toSorted(
    (a, b) => precedence(b) - precedence(a) || (a.name < b.name ? -1 : 1),
  )) {
    const wanted = normalizeText(wantedName(offer).trim());
    const prefixed = toolName(`${connection}_${wanted}`);
    let name = toolName(wanted);
    if (taken.has(skillKey(name))) name = prefixed;
    while (taken.has(skillKey(name))) name = markedName(prefixed, `${name}\n${offer.name}`);
    taken.add(skillKey(name));
    names.set(offer, name);
  }
  return names;
}
