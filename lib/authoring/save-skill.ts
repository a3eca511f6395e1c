import { z } from "zod";
import { demand, verb } from "@/lib/access/verb";
import { fieldProblemsSchema } from "@/lib/platform/field-problems";
import { nameSchema } from "@/lib/platform/text";
import type { RuntimeServices } from "@/lib/runtime/services";
import { CHANNELS, versionSchema } from "@/lib/skills/document";
import { etagOf } from "@/lib/skills/find-skill";
import { guessLineage } from "@/lib/skills/lineage/guess-lineage";
import { type History, lineageSchema } from "@/lib/skills/lineage/lineage";
import { catchUp } from "./catch-up";
import { pinDocument } from "./pin-document";
import { type Prepared, placeEdit } from "./place-edit";
import { requireDocument } from "./require-document";

/** A document that was read and is sent back says how the channels stood. */
const readBack = z.object({ channels: z.object({ stable: versionSchema.nullable() }) });

export const savedSchema = z.object({
  name: z.string(),
  version: z.string(),
  channel: z.enum(CHANNELS),
  warnings: fieldProblemsSchema,
});

export const saveSkill = verb({
  access: "skills:edit",
  input: z.object({
    name: nameSchema,
    document: z.unknown(),
    channel: z.enum(CHANNELS).default("draft"),
    if_match: z.string().optional(),
    create_only: z.boolean().optional(),
    /** What the edit was made from, where the caller knows. */
    lineage: lineageSchema.optional(),
  }),
  run: async (
    services: RuntimeServices,
    actor,
    { document: raw, channel, lineage: known, ...preconditions },
  ) => {
    const { name } = preconditions;
    const document = await pinDocument(services, requireDocument(raw, name));
    if (document.allowed_agents || document.allowed_roles) demand(actor, "skills:grant");
    if (channel !== "draft") demand(actor, "skills:publish");
    const seenStable = readBack.safeParse(raw).data?.channels.stable;
    const nextMove = `Save it as a draft, and pick a side for each in the editor, or in "resolve" of POST /skills/${name}/catch-up. A document with no "version" replaces stable.`;

    let lineage = known;
    async function prepare(history: History | undefined): Promise<Prepared> {
      if (!history || channel === "draft") return { document, lineage, seenStable };
      lineage ??= await guessLineage(services.db, history, { document, channel, seenStable });
      // A whole new document replaces stable, whichever version that is.
      if (channel === "stable" && !known && lineage.builtOn.length === 0) return { document };
      return catchUp(services, history, { document, lineage, subject: "This document", nextMove });
    }

    const source = actor.kind === "user" ? "console" : "api";
    const placing = { ...preconditions, channel, source, prepare };
    const { skill, version, warnings } = await placeEdit(services, actor, placing);
    return { name, version: version.version, channel, warnings, etag: etagOf(skill) };
  },
});
