import { z } from "zod";
import { isMember } from "@/lib/access/teams/membership";
import { verb } from "@/lib/access/verb";
import { requireDocument } from "@/lib/authoring/require-document";
import { nameSchema } from "@/lib/platform/text";
import { knownRequests } from "@/lib/routing/known-requests";
import { routingChanges } from "@/lib/routing/routing-changes";
import type { RoutingServices } from "@/lib/routing/services";

/** It shows users' own words, so it takes the right to read calls. */
export const previewSkill = verb({
  access: "calls:read",
  scope: { skill: "name" },
  input: z.object({ name: nameSchema, document: z.unknown() }),
  run: async (services: RoutingServices, actor, { name, document }) =>
    routingChanges(
      services,
      requireDocument(document, name),
      await knownRequests(services, (team) => isMember(actor, team)),
    ),
});
