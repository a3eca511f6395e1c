import { z } from "zod";
import { agentColumns, agentFieldsSchema } from "@/lib/access/agents/agent-fields";
import { demandForKeys } from "@/lib/access/agents/user-token";
import { type Change, commitChange } from "@/lib/access/commit-change";
import { newCredential } from "@/lib/access/credentials";
import { DEFAULT_TEAM, isMember, ownTeams, teamForNew } from "@/lib/access/teams/membership";
import { demandTeams } from "@/lib/access/teams/team";
import { demand, verb } from "@/lib/access/verb";
import { nextRevision } from "@/lib/platform/change-feed";
import { say, sayAt } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { invalidInput, Refusal } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";
import { findSkills, skillKey } from "@/lib/skills/find-skill";
import { planGrants } from "./change-grants";
import { grantRequestSchema } from "./grant-request";
import { writeGrants } from "./write-grants";

async function grantTo(change: Change, agent: string, skills: string[]): Promise<void> {
  demand(change.actor, "skills:grant");
  const found = await findSkills(change.tx, skills);
  const problems = skills.flatMap((skill, index) =>
    found.has(skillKey(skill)) ? [] : sayAt(`skills.${index}`, "grant.unknown_skill", { skill }),
  );
  if (problems.length > 0) throw invalidInput(problems);
  const request = grantRequestSchema.parse({ grant: skills.map((skill) => ({ agent, skill })) });
  await writeGrants(change, (await planGrants(change.tx, change.actor, request)).changes);
}

/** Searches and usage are kept by the agent's name, so another team must not get them by taking it. */
async function refuseFormerName({ tx, actor }: Change, name: string): Promise<void> {
  const removals = await tx.auditEvent.findMany({ where: { subject: name, action: "agent.removed" } });
  const teams = removals.map(({ before }): string => JSON.parse(before ?? "{}").team ?? DEFAULT_TEAM);
  const team = teams.find((each) => !isMember(actor, each));
  if (!team) return;
  const message = say("team.agent_former", { team });
  throw new Refusal(409, message, { errors: [sayAt("name", message)] });
}

/** A skill may list an agent before that exists, and another team must not get the grant by taking the name. */
async function refuseAwaitedName({ tx, actor }: Change, name: string): Promise<void> {
  const own = ownTeams(actor);
  const skill =
    own && (await tx.skill.findFirst({ where: { allowedAgents: { has: name }, team: { not: own } } }));
  if (!skill) return;
  const message = say("team.agent_awaited", { skill: skill.name, team: skill.team });
  throw new Refusal(409, message, { errors: [sayAt("name", message)] });
}

export const createAgent = verb({
  access: "agents:manage",
  scope: { skill: "skills" },
  input: agentFieldsSchema.extend({
    name: nameSchema,
    skills: z.array(nameSchema).max(1_000).default([]).describe("The skills to grant to it."),
  }),
  run: (platform: Platform, actor, { name, skills, ...fields }) =>
    commitChange(platform, actor, skills.length > 0 ? "skills" : "access", async (change) => {
      const { tx, at, audit } = change;
      if (skills.length > 0) await nextRevision(tx, "access");
      if (await tx.agent.findUnique({ where: { name } })) {
        const message = say("agent.exists", { name });
        throw new Refusal(409, message, { errors: [sayAt("name", message)] });
      }
      await demandTeams(tx, { team: fields.team });
      const team = teamForNew(actor, fields.team);
      await refuseFormerName(change, name);
      await refuseAwaitedName(change, name);
      demandForKeys(actor, fields.user_token);
      const { secret, hash, hint } = newCredential("agent");
      await tx.agent.create({
        data: {
          name,
          ...agentColumns(fields),
          team,
          isSample: actor.isSample,
          createdAt: at,
          keys: { create: { hash, hint, createdAt: at } },
        },
      });
      audit({ action: "agent.created", subject: name, after: { ...fields, team } });
      if (skills.length > 0) await grantTo(change, name, skills);
      return { name, key: secret };
    }),
});
