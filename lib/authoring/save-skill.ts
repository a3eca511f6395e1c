import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { demand, verb } from "@/lib/access/verb";
import { fieldProblemsSchema } from "@/lib/platform/field-problems";
import { nameSchema } from "@/lib/platform/text";
import type { RuntimeServices } from "@/lib/runtime/services";
import { CHANNELS } from "@/lib/skills/document";
import { etagOf, findSkill } from "@/lib/skills/find-skill";
import { definitionOf } from "@/lib/skills/read-document";
import { advise } from "./checks/advise";
import { findBlockers } from "./checks/check-skill";
import { clearForRelease } from "./checks/clear-for-release";
import { guardEdit } from "./guard-edit";
import { pinDocument } from "./pin-document";
import { requireDocument } from "./require-document";
import { warnOfTakenExamples } from "./routing/warn-of-taken-examples";
import { storeSkill } from "./store-skill";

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
  }),
  run: async (services: RuntimeServices, actor, { document: raw, channel, ...preconditions }) => {
    const { name } = preconditions;
    const document = await pinDocument(services, requireDocument(raw, name));
    if (document.allowed_agents || document.allowed_roles) demand(actor, "skills:grant");
    const definition = definitionOf(document);
    if (channel !== "draft") {
      // A stale edit is refused before its tests run, and again below, where nothing can slip in between.
      guardEdit(await findSkill(services.db, name), preconditions);
      await clearForRelease(services, actor, definition, { isRollback: false });
    }
    const misrouted = channel === "stable" ? await warnOfTakenExamples(services, definition) : [];
    const source = actor.kind === "user" ? "console" : "api";
    const { skill, version } = await commitChange(services, actor, "skills", async (change) => {
      guardEdit(await findSkill(change.tx, name), preconditions);
      return storeSkill(change, { document, channel, source });
    });
    const warnings = [
      ...(channel === "draft" ? findBlockers(services, definition) : []),
      ...misrouted,
      ...advise(services, document),
    ];
    return { name, version: version.version, channel, warnings, etag: etagOf(skill) };
  },
});
