import { hash } from "node:crypto";
import type { FolderFiles } from "@/lib/formats/folder/read-contents";
import type { Prisma } from "@/lib/platform/database/db";
import { keyedHash } from "@/lib/platform/keyed-hash";
import type { RuntimeServices } from "@/lib/runtime/services";
import { skillKey } from "@/lib/skills/find-skill";
import type { Stored, ThingKind } from "./kinds/kind";

export const withRepository = {
  include: { repository: { omit: { ancestors: true } } },
  omit: { sealedFiles: true },
} as const;

type Row = Prisma.ManagedThingGetPayload<typeof withRepository>;

/** The ids of a skill's versions that are no news to its repository. */
export type KnownVersions = { applied: string; stable: (string | null)[]; waiting: string[] };

/** How an apply left a thing. `pulled` is the hash that its last pull had recorded by then. */
export type Baseline = {
  files: string;
  pulled?: string;
  fields: Record<string, string>;
  /** Fields that the files leave to the console. */
  unsaid: string[];
  /** Whose it was. The applied files are theirs, whatever has its name later. */
  team?: string;
  versions?: KnownVersions;
};

export type Managed = Omit<Row, "baseline"> & { baseline: Baseline };

export function keyOf(kind: ThingKind, name: string): string {
  return kind === "skill" ? skillKey(name) : name;
}

export function managedOf(row: Row): Managed {
  return { ...row, baseline: JSON.parse(row.baseline) };
}

export const secretField = (path: string): string => `${path} (secret)`;

/** Fields and secrets side by side, to be compared. Never show the result. */
export function comparable({ fields, secrets }: Stored): Record<string, unknown> {
  return {
    ...fields,
    ...Object.fromEntries([...secrets].map(([path, value]) => [secretField(path), value])),
  };
}

function hashFields({ fingerprintKey }: RuntimeServices, stored: Stored): Baseline["fields"] {
  const hashed = Object.entries(comparable(stored)).map(([field, value]) => [
    field,
    keyedHash(fingerprintKey, JSON.stringify(value)),
  ]);
  return Object.fromEntries(hashed);
}

export function baselineOf(services: RuntimeServices, stored: Stored): Pick<Baseline, "fields" | "team"> {
  return { fields: hashFields(services, stored), team: stored.fields.team as string | undefined };
}

export function editedFields(
  services: RuntimeServices,
  stored: Stored,
  { fields, unsaid }: Baseline,
): string[] {
  const present = hashFields(services, stored);
  // A field that a later release adds is no edit, so long as it is blank.
  const isBlank = (field: string): boolean =>
    /^(null|false|""|\[\])$/.test(JSON.stringify(stored.fields[field]));
  return Object.keys({ ...fields, ...present }).filter(
    (field) =>
      fields[field] !== present[field] && !unsaid.includes(field) && (field in fields || !isBlank(field)),
  );
}

export function packFiles(files: FolderFiles): [string, string][] {
  return [...files].map(([path, bytes]) => [path, Buffer.from(bytes).toString("base64")]);
}

export function digestFiles(files: FolderFiles): string {
  return hash("sha256", JSON.stringify(packFiles(files)), "base64url");
}

/** By path from the applied folder. Undefined if they were sealed under a secret that is lost. */
export async function appliedFiles(
  { db, vault }: RuntimeServices,
  { kind, key }: Managed,
): Promise<Map<string, Uint8Array> | undefined> {
  const row = await db.managedThing.findUnique({
    where: { kind_key: { kind, key } },
    select: { sealedFiles: true },
  });
  const packed = row && vault.open<[string, string][]>(row.sealedFiles);
  return packed ? new Map(packed.map(([path, text]) => [path, Buffer.from(text, "base64")])) : undefined;
}
