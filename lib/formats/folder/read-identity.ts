import { inWords } from "@/lib/platform/message";
import { normalizeText } from "@/lib/skills/normalize-text";
import { type Gathered, take } from "./gather-fields";
import { looseVersion } from "./loose-values";
import { Unreadable } from "./unreadable";
import { validName } from "./valid-name";

export function readName(gathered: Gathered, folderName: string): void {
  const given = take(gathered, "name") ?? "";
  if (typeof given === "object") throw new Unreadable("field.name_not_text");
  const written = String(given).trim() || folderName.trim();
  if (!written) throw new Unreadable("field.no_name");
  const name = validName(written);
  gathered.fields.set("name", name);
  if (name === written) return;
  gathered.metadata.set("original_name", normalizeText(written));
  gathered.warn(inWords("field.renamed", { written, name }));
}

/** The Agent Skills format keeps the version under `metadata`. */
export function readVersion(gathered: Gathered): void {
  const given = take(gathered, "version");
  const version = looseVersion(given ?? gathered.metadata.get("version") ?? null);
  if (version) gathered.fields.set("version", version);
  if (version || given === undefined) return;
  gathered.metadata.set("version", given);
  gathered.warn(`${JSON.stringify(given)} is not a version such as 1.0.0, so Skillyard assigns one.`);
}
