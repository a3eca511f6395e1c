import type { Transaction } from "@/lib/platform/database/db";
import type { Platform } from "@/lib/platform/platform";

export type Place = { scope: string; key: string };

export async function keepSealed(
  { db, vault, now }: Pick<Platform, "vault" | "now"> & { db: Transaction },
  place: Place,
  value: unknown,
  forMs: number,
): Promise<void> {
  const columns = { sealed: vault.seal(value), expiresAt: new Date(now().getTime() + forMs) };
  await db.sealedValue.upsert({
    where: { scope_key: place },
    create: { ...place, ...columns },
    update: columns,
  });
}

export async function readSealed<Value>(
  { db, vault, now }: Platform,
  place: Place,
): Promise<Value | undefined> {
  const row = await db.sealedValue.findUnique({ where: { scope_key: place } });
  return row && row.expiresAt > now() ? vault.open<Value>(row.sealed) : undefined;
}

export async function readAllSealed<Value>(
  { db, vault, now }: Platform,
  scope: string,
): Promise<[string, Value][]> {
  const rows = await db.sealedValue.findMany({ where: { scope, expiresAt: { gt: now() } } });
  return rows.flatMap(({ key, sealed }): [string, Value][] => {
    const value = vault.open<Value>(sealed);
    return value === undefined ? [] : [[key, value]];
  });
}
