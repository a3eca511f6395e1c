import { minBy } from "es-toolkit/array";
import { z } from "zod";
import { countCalls } from "@/lib/calls/rollups/count-calls";
import { EVERY_AGENT } from "@/lib/calls/rollups/rollup";
import type { CatalogueSkill } from "@/lib/routing/catalogue-skill";
import type { RoutingServices } from "@/lib/routing/services";
import { ownEffect } from "@/lib/skills/effect";
import { readStatus } from "./sample-status";

export const firstStepsSchema = z.object({
  published_skill: z.string().nullable(),
  has_tried: z.boolean(),
  agent: z.string().nullable(),
  has_grant: z.boolean().describe("Whether `agent` may use a published skill."),
});

export type FirstSteps = z.output<typeof firstStepsSchema>;

/** A newcomer is led to a skill that only reads, needs no internet, has a test to start from, and asks for little. */
function effortToTry({ stable }: CatalogueSkill): number {
  if (!stable) return Number.POSITIVE_INFINITY;
  const { definition } = stable;
  const hurdles = [
    ownEffect(definition) !== "read",
    definition.capabilities.network?.length,
    definition.tests.length === 0,
  ];
  return 100 * hurdles.filter(Boolean).length + Object.keys(definition.input_schema.properties ?? {}).length;
}

/** How far a new installation has come, with sample data left out. Null once an agent has made a live call. */
export async function ownFirstSteps(services: RoutingServices): Promise<FirstSteps | null> {
  const { db, catalogue, keyring } = services;
  const agent = { notIn: keyring.agentNames().filter((name) => keyring.agent(name)?.isSample) };
  await countCalls(services);
  const live = { topic: "all", agent: { notIn: [...agent.notIn, EVERY_AGENT] } };
  if (await db.rollup.findFirst({ where: live, select: { topic: true } })) return null;
  // A call that waits for approval is in no rollup yet.
  const waiting = { dueAt: { not: null }, status: "awaiting_approval", agent };
  if (await db.call.findFirst({ where: waiting, select: { id: true } })) return null;

  const samples = catalogue.all().flatMap(({ name, isSample }) => (isSample ? name : []));
  const published = catalogue
    .all()
    .filter(({ state, stable, isSample }) => state === "active" && stable && !isSample);
  const grants = new Set(published.flatMap(({ allowedAgents }) => allowedAgents));
  const agents = await db.agent.findMany({
    where: { isSample: false },
    select: { name: true },
    orderBy: { id: "asc" },
  });
  const granted = agents.find(({ name }) => grants.has("*") || grants.has(name));
  const tried = { origin: "console", skill: { notIn: samples } };
  return {
    published_skill: minBy(published, effortToTry)?.name ?? null,
    has_tried: (await db.call.findFirst({ where: tried, select: { id: true } })) !== null,
    agent: (granted ?? agents[0])?.name ?? null,
    has_grant: granted !== undefined,
  };
}

/** What the overview shows in place of its charts. Null too while the sample workspace gives it charts to show. */
export async function firstSteps(services: RoutingServices): Promise<FirstSteps | null> {
  const { state } = await readStatus(services.db, services.now());
  return state === "ready" ? null : ownFirstSteps(services);
}
