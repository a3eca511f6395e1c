import type { Transaction } from "@/lib/platform/database/db";
import { inWords } from "@/lib/platform/message";
import { Refusal } from "@/lib/platform/refusal";
import { someOf } from "@/lib/platform/some-of";
import { skillKey } from "@/lib/skills/find-skill";
import { storedDefinition } from "@/lib/skills/read-document";
import { redirectOf } from "@/lib/skills/redirect";
import { connectionNames, nestedSkillNames } from "@/lib/skills/steps/actions";
import { sampleMembers } from "./sample-members";

const NAMES_SHOWN = 10;

/** Refuses while a published or staged skill of the user's own, or an alert, would break without the sample workspace. */
export async function refuseIfNeeded(tx: Transaction): Promise<void> {
  const { skills, connections } = await sampleMembers(tx);
  if (skills.length + connections.length === 0) return;
  // Every sample name holds this word, so most documents need not be read.
  const mentions = { contains: "sample", mode: "insensitive" } as const;
  const suspects = await tx.skill.findMany({
    where: {
      isSample: false,
      state: { not: "archived" },
      OR: [{ stable: { document: mentions } }, { staging: { document: mentions } }, { redirect: mentions }],
    },
    include: { stable: true, staging: true },
    orderBy: { key: "asc" },
  });
  const needs = suspects.flatMap((skill) => {
    const definitions = [skill.stable, skill.staging].flatMap((row) => (row ? storedDefinition(row) : []));
    const needed = [
      ...definitions.flatMap((each) => [...nestedSkillNames(each), ...each.depends_on]),
      redirectOf(skill)?.successor ?? "",
    ].find((name) => skills.includes(skillKey(name)));
    const used = needed ?? definitions.flatMap(connectionNames).find((name) => connections.includes(name));
    return used ? inWords("sample.need", { skill: skill.name, used }) : [];
  });
  for (const { name, connection } of await tx.alertDestination.findMany({
    where: { connection: { in: connections } },
  })) {
    needs.push(inWords("sample.need_of_alert", { name, connection }));
  }
  if (needs.length === 0) return;
  throw new Refusal(409, "sample.needed", { needs: someOf(needs, NAMES_SHOWN) });
}
