import { hash, randomBytes } from "node:crypto";

/** `hint` is enough to tell keys apart in a list, and too little to use. */
export type NewCredential = { secret: string; hash: string; hint: string };

/** The secrets are random and long, so a fast hash is enough. */
export function hashCredential(secret: string): string {
  return hash("sha256", secret, "base64url");
}

type Kind = "agent" | "token" | "setup" | "client" | "code" | "access" | "refresh";

/** That of a person who has signed in to an MCP client. */
export function isAccessToken(secret: string): boolean {
  return secret.startsWith("sy_access_");
}

export function newCredential(kind: Kind): NewCredential {
  const secret = `sy_${kind}_${randomBytes(24).toString("hex")}`;
  return { secret, hash: hashCredential(secret), hint: `sy_${kind}_…${secret.slice(-4)}` };
}
