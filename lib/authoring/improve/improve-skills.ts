import { uniqBy } from "es-toolkit";
import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { requireAgent } from "@/lib/access/agents/agent";
import { TRANSACTION_LIMITS, writeAudit } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { agentFor } from "@/lib/evaluations/agents-to-ask";
import { writerSchema } from "@/lib/evaluations/cases/draft-cases";
import { askedFor, makeSetting } from "@/lib/evaluations/make-setting";
import { runsSchema } from "@/lib/evaluations/order";
import { NO_USAGE } from "@/lib/evaluations/usage";
import { messageFields } from "@/lib/platform/field-problems";
import { isRefusal } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";
import type { PublishedSkill } from "@/lib/routing/catalogue-skill";
import type { RuntimeServices } from "@/lib/runtime/services";
import { skillKey } from "@/lib/skills/find-skill";
import type { State } from "./state";

export const MAX_IMPROVED_AT_ONCE = 1_000;
export const BUDGET = { least: 50, usual: 600, most: 20_000 };

const termsSchema = z.object({
  agent: nameSchema
    .optional()
    .describe("Whose model judges. By default the first that has the skill and a model."),
  writer: writerSchema,
  rounds: z.int().min(1).max(10).default(3),
  runs: runsSchema
    .optional()
    .describe("How often each case is asked. By default twice, or once at temperature 0."),
  max_requests: z
    .int()
    .min(BUDGET.least)
    .max(BUDGET.most)
    .default(BUDGET.usual)
    .describe("The budget for each skill, in requests to a model."),
});

type Terms = z.output<typeof termsSchema>;

export const improvingSchema = z.object({ id: z.string(), skill: z.string() });

export const improvingManySchema = z.object({
  started: z.array(improvingSchema),
  skipped: z.array(z.object({ skill: z.string(), ...messageFields })),
});

/** A second click joins the one that is running. */
async function improve(
  services: RuntimeServices,
  actor: Actor,
  name: string,
  terms: Terms,
  at: Date,
): Promise<z.output<typeof improvingSchema>> {
  const { db, vault, catalogue } = services;
  const agent = await requireAgent(db, await agentFor(services, actor, name, terms.agent));
  const skill = catalogue.find(name) as PublishedSkill;
  const setting = await makeSetting(services, { agent: agent.name, candidates: [] });
  const state: State = {
    setting,
    skill,
    writer: askedFor(services, agent, terms.writer),
    runs: terms.runs ?? (setting.models.baseline.temperature === 0 ? 1 : 2),
    maxRounds: terms.rounds,
    maxRequests: terms.max_requests,
    step: "gathering",
    parts: { propose: [], select: [], report: [] },
    asked: 0,
    rounds: [],
    writerUsage: NO_USAGE,
  };
  const select = { id: true, skill: true };
  return db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM skills WHERE key = ${skillKey(name)} FOR NO KEY UPDATE`;
    const own = { skill: skill.name, agentId: agent.id, status: "running" };
    const running = await tx.improvement.findFirst({ where: own, select });
    if (running) return running;
    const after = { agent: agent.name, max_requests: terms.max_requests };
    await writeAudit(tx, actor, at, [{ action: "skill.improvement_started", subject: skill.name, after }]);
    return tx.improvement.create({
      select,
      data: { ...own, sealedState: vault.seal(state), createdAt: at, createdBy: actor.name },
    });
  }, TRANSACTION_LIMITS);
}

export const improveSkill = verb({
  access: "skills:edit",
  scope: { skill: "name", agent: "agent", usableConnection: ({ writer }) => writer?.connection },
  input: termsSchema.extend({ name: nameSchema }),
  run: (services: RuntimeServices, actor, { name, ...terms }) =>
    improve(services, actor, name, terms, services.now()),
});

export const improveSkills = verb({
  access: "skills:edit",
  scope: { skill: "skills", agent: "agent", usableConnection: ({ writer }) => writer?.connection },
  input: termsSchema.extend({ skills: z.array(nameSchema).min(1).max(MAX_IMPROVED_AT_ONCE) }),
  run: async (services: RuntimeServices, actor, { skills, ...terms }) => {
    const answer: z.output<typeof improvingManySchema> = { started: [], skipped: [] };
    const at = services.now();
    for (const skill of uniqBy(skills, skillKey)) {
      try {
        answer.started.push(await improve(services, actor, skill, terms, at));
      } catch (error) {
        if (!isRefusal(error)) throw error;
        answer.skipped.push({ skill, code: error.code, message: error.message });
      }
    }
    return answer;
  },
});
