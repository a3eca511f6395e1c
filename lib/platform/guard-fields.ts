import { createHash } from "node:crypto";
import stringify from "safe-stable-stringify";
import { z } from "zod";
import type { Message } from "./message";
import { Refusal } from "./refusal";
import { someOf } from "./some-of";

/** What an edit may overwrite, as its reader sees it. */
export type Fields = Record<string, unknown>;

export const ifMatchField = {
  if_match: z
    .union([z.string(), z.record(z.string(), z.unknown())])
    .optional()
    .describe(
      "The ETag that was read, or some fields with the values that were read. A later change gets 412.",
    ),
};

export function etagOfFields(fields: Fields): string {
  return `"${createHash("sha256")
    .update(`${stringify(fields)}`)
    .digest("base64url")
    .slice(0, 22)}"`;
}

export function matchesEtag(ifMatch: string, etag: string): boolean {
  return ifMatch.split(",").some((tag) => ["*", etag].includes(tag.trim().replace(/^W\//, "")));
}

export function staleEdit(subject: Message, changed: string[] = [], current?: Fields): Refusal {
  return new Refusal(412, "edit.stale", {
    subject,
    hasChanged: changed.length > 0,
    changed: someOf(changed),
    current,
  });
}

/**
 * Refuses an edit that would overwrite what its author has not seen. Call it inside the change, with what is
 * stored, or with nothing if that is gone.
 */
export function guardFields(
  subject: Message,
  current: Fields | undefined,
  ifMatch: string | Fields | undefined,
): void {
  if (ifMatch === undefined) return;
  if (!current) throw new Refusal(412, "edit.removed", { subject });
  if (typeof ifMatch === "string") {
    if (!matchesEtag(ifMatch, etagOfFields(current))) throw staleEdit(subject, [], current);
    return;
  }
  const stored = new Map(Object.entries(current));
  const changed = Object.keys(ifMatch).filter(
    (field) => stringify(ifMatch[field] ?? null) !== stringify(stored.get(field) ?? null),
  );
  if (changed.length > 0) throw staleEdit(subject, changed, current);
}
