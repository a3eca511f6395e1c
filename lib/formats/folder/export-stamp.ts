import { z } from "zod";
import { documentSchema } from "@/lib/skills/document";

const stampSchema = z.object({
  allowed_agents: documentSchema.shape.allowed_agents.unwrap(),
  allowed_roles: documentSchema.shape.allowed_roles.unwrap(),
  /** Of the version, as it was written. */
  digest: z.string(),
  unpublished: z.literal(true).optional(),
  hides_secret: z.literal(true).optional(),
});

/** How a skill stood when it was exported, which tells what was edited in its files since. */
export type ExportStamp = z.output<typeof stampSchema>;

/** Encoded, so that replacing an agent's name throughout the files leaves it as it is. */
export function writeStamp(stamp: ExportStamp): string {
  return Buffer.from(JSON.stringify(stamp)).toString("base64url");
}

export function readStamp(written: unknown): ExportStamp | undefined {
  if (typeof written !== "string") return undefined;
  try {
    return stampSchema.parse(JSON.parse(Buffer.from(written, "base64url").toString()));
  } catch {
    return undefined;
  }
}
