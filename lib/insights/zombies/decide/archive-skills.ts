import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { dependantsOf } from "@/lib/insights/zombies/dependants-of";
import type { Dependant } from "@/lib/insights/zombies/find-dependants";
import { type Message, say } from "@/lib/platform/message";
import type { RoutingServices } from "@/lib/routing/services";
import { changeState } from "@/lib/skills/set-skill-state";
import { commitPlan, noteField, type Plan, remarksOn, skillsField, storeDecisions } from "./plan";
import { previewPlan } from "./preview-plan";
import { warnIfAlive } from "./warn-if-alive";
import { warnIfStaged } from "./warn-if-staged";
import { openCopies } from "./working-copy";

const input = z.strictObject({ skills: skillsField, note: noteField });

function lossOf({ name, how, where }: Dependant): Message {
  if (how === "redirects") return say("archive.ends_redirect", { name });

  return say("archive.breaks_dependant", { name, where, how });
}

async function planArchive(
  services: RoutingServices,
  { skills, note }: z.output<typeof input>,
): Promise<Plan> {
  const copies = (await openCopies(services.db, skills)).all;
  const rows = copies.map(({ row }) => row);
  const names = rows.map(({ name }) => name);
  for (const copy of copies) copy.state = "archived";
  const losses = [...(await dependantsOf(services, names))].flatMap(([name, dependants]) =>
    remarksOn(name, dependants.filter((each) => !names.includes(each.name)).map(lossOf)),
  );
  return {
    copies,
    blockers: rows.flatMap(({ name, state }) =>
      remarksOn(name, [state !== "active" && say("archive.not_active", { state })]),
    ),
    warnings: [...(await warnIfAlive(services, names)), ...rows.flatMap(warnIfStaged), ...losses],
    apply: async (change) => {
      for (const row of rows) await changeState(change, row, "archived");
      return storeDecisions(
        change,
        rows.map(({ id }) => ({ skillId: id, action: "archive", note })),
      );
    },
  };
}

export const archiveSkills = verb({
  access: "skills:publish",
  scope: { skill: "skills" },
  input,
  run: async (services: RoutingServices, actor, wanted) =>
    commitPlan(services, actor, await planArchive(services, wanted)),
});

/** It shows users' own words, so it takes the right to read calls. */
export const previewArchive = verb({
  access: "calls:read",
  scope: { skill: "skills" },
  input,
  run: async (services: RoutingServices, actor, wanted) =>
    previewPlan(services, actor, await planArchive(services, wanted)),
});
