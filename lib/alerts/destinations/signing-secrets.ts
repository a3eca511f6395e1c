import { randomBytes } from "node:crypto";

type OldSecret = { secret: string; until: string };

export type SigningSecrets = { current: string; old?: OldSecret };

export function newSigningSecret(): string {
  return `whsec_${randomBytes(32).toString("base64")}`;
}

export function stillSigns(old: OldSecret | undefined, now: Date): old is OldSecret {
  return old !== undefined && new Date(old.until) > now;
}

export function secretsInUse({ current, old }: SigningSecrets, now: Date): string[] {
  return stillSigns(old, now) ? [current, old.secret] : [current];
}
