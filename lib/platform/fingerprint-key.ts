import type { Db } from "./database/db";
import type { Vault } from "./vault";

const ID = { scope: "installation", key: "fingerprint_key" };
const NEVER = new Date("9999-01-01T00:00:00Z");

/**
 * The key of idempotency claims. It is stored, sealed, so that it outlasts a rotation of the secret: with a new
 * one, a repeated write would not be recognised, and would run again.
 */
export async function fingerprintKey(db: Db, vault: Vault): Promise<Buffer> {
  const derived = vault.keyFor("fingerprints");
  const sealed = vault.seal(derived.toString("base64url"));
  await db.sealedValue.createMany({ data: [{ ...ID, sealed, expiresAt: NEVER }], skipDuplicates: true });
  const row = await db.sealedValue.findFirst({ where: ID });
  const stored = row && vault.open<string>(row.sealed);
  return stored ? Buffer.from(stored, "base64url") : derived;
}
