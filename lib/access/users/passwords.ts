import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { z } from "zod";
import { rule } from "@/lib/platform/message";

export const MIN_PASSWORD_LENGTH = 10;

export const typedPasswordSchema = z.string().max(1024, rule("password.too_long"));
export const newPasswordSchema = typedPasswordSchema.min(
  MIN_PASSWORD_LENGTH,
  rule("password.too_short", { min: MIN_PASSWORD_LENGTH }),
);

type Cost = { N: number; r: number; p: number };

const COST: Cost = { N: 2 ** 15, r: 8, p: 3 };
const KEY_BYTES = 32;

function derive(password: string, salt: Buffer, cost: Cost): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    // Keyboards differ in how they compose accented letters.
    scrypt(
      password.normalize("NFKC"),
      salt,
      KEY_BYTES,
      { ...cost, maxmem: 256 * cost.N * cost.r },
      (error, key) => (error ? reject(error) : resolve(key)),
    );
  });
}

/** The cost is stored with the hash, so that it can be raised later. */
function encode(salt: Buffer, key: Buffer): string {
  return ["scrypt", COST.N, COST.r, COST.p, salt.toString("base64url"), key.toString("base64url")].join("$");
}

const NOBODY = encode(randomBytes(16), randomBytes(KEY_BYTES));

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16);
  return encode(salt, await derive(password, salt, COST));
}

/** With no stored hash it does the same work, so that timing does not tell which emails exist. */
export async function verifyPassword(password: string, stored: string = NOBODY): Promise<boolean> {
  const [, N, r, p, salt = "", key = ""] = stored.split("$");
  const cost = { N: Number(N), r: Number(r), p: Number(p) };
  return timingSafeEqual(
    await derive(password, Buffer.from(salt, "base64url"), cost),
    Buffer.from(key, "base64url"),
  );
}
