import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { inWords, say } from "@/lib/platform/message";
import type { Catalogue } from "@/lib/routing/catalogue";
import type { CatalogueSkill } from "@/lib/routing/catalogue-skill";
import type { RoutingServices } from "@/lib/routing/services";
import { asksOf, CEILING, type Ceiling, isWithin } from "@/lib/skills/ceiling";
import { nestedSkillNames } from "@/lib/skills/steps/actions";
import { ceilingChangeSchema } from "./runtime-settings";

export const ceilingPreviewSchema = z.object({
  stopped: z.array(
    z.object({
      name: z.string(),
      reasons: z.array(z.string()),
      already: z.boolean().describe("The present ceiling stops it too."),
    }),
  ),
  resumed: z.array(z.string()).describe("Stopped now, and would run again."),
});

export type CeilingPreview = z.infer<typeof ceilingPreviewSchema>;

/** The advice to raise the ceiling is for a skill's author, and here the reader is the one who sets it. */

/** The live skills that ask for too much, then those that call one of them, each with why. */
function stoppedBy(catalogue: Catalogue, ceiling: Ceiling): Map<string, string[]> {
  const stopped = new Map<string, string[]>();
  const callers = new Map<CatalogueSkill | undefined, string[]>();
  for (const { name, state, stable } of catalogue.all()) {
    if (state !== "active" || !stable) continue;
    const reasons = asksOf(stable.definition)
      .filter((ask) => !isWithin(ask, ceiling))
      .map((ask) => inWords("ceiling.asks_for", { what: say("subject.ask", ask) }));
    if (reasons.length > 0) stopped.set(name, [...new Set(reasons)]);
    for (const nested of nestedSkillNames(stable.definition).map((called) => catalogue.find(called))) {
      if (!callers.get(nested)?.push(name)) callers.set(nested, [name]);
    }
  }
  // A map's iterator reaches the entries that are added on the way.
  for (const name of stopped.keys()) {
    for (const caller of callers.get(catalogue.find(name)) ?? []) {
      if (!stopped.has(caller)) stopped.set(caller, [inWords("ceiling.callee_stopped", { name })]);
    }
  }
  return stopped;
}

/** With no change given, it lists what the present ceiling stops. */
export const previewCeiling = verb({
  access: "library:read",
  scope: "open",
  input: z.strictObject({ capability_ceiling: ceilingChangeSchema.optional() }),
  run: ({ catalogue, settings }: RoutingServices, _actor, { capability_ceiling }): CeilingPreview => {
    const present = settings.get(CEILING);
    const before = stoppedBy(catalogue, present);
    const after = stoppedBy(catalogue, { ...present, ...capability_ceiling });
    return {
      stopped: [...after].map(([name, reasons]) => ({ name, reasons, already: before.has(name) })),
      resumed: [...before.keys()].filter((name) => !after.has(name)),
    };
  },
});
