import { isJsonObject, type Json } from "@/lib/platform/json";
import { type Gathered, take } from "./gather-fields";
import { Unreadable } from "./unreadable";

const NAMING_KEYS = [
  "owner",
  "owners",
  "name",
  "team",
  "author",
  "maintainer",
  "maintainers",
  "负责人",
  "email",
  "contact",
];

function nameOf(value: Json | undefined): string {
  if (Array.isArray(value)) return value.map(nameOf).filter(Boolean).join(", ");
  if (!isJsonObject(value)) return String(value ?? "").trim();
  const byKey = new Map(Object.entries(value).map(([key, item]) => [key.trim().toLowerCase(), item]));
  return NAMING_KEYS.map((key) => nameOf(byKey.get(key))).find(Boolean) ?? "";
}

/** The owner is `owner`, else owner.yaml, else `author`. Whatever says more than that name goes to metadata. */
export function readOwner(gathered: Gathered, ownerFile: Json | undefined): void {
  const { fields, metadata } = gathered;
  if (ownerFile && !nameOf(ownerFile)) throw new Unreadable("field.no_owner");
  const sources = { owner: take(gathered, "owner"), owner_file: ownerFile, author: take(gathered, "author") };
  const inMetadata = sources.owner === "" ? "" : metadata.get("author");
  const owner = [...Object.values(sources), inMetadata].map(nameOf).find(Boolean);
  if (owner) fields.set("owner", owner);
  for (const [key, value] of Object.entries(sources)) {
    if (value && (typeof value === "object" || nameOf(value) !== owner)) metadata.set(key, value);
  }
}
