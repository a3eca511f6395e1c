import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { ConnectorServices } from "@/lib/connectors/services";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { shorten } from "@/lib/platform/shorten";
import { nameSchema } from "@/lib/platform/text";
import { jsonObject } from "@/lib/skills/document";
import { findSkill } from "@/lib/skills/find-skill";
import { asShownTo } from "./privacy/as-shown-to";
import { shownDetail } from "./privacy/open-detail";

const RECENT_CALLS = 10;
const MAX_DEPTH = 6;
const MAX_FIELDS = 50;
const MAX_CHARACTERS = 120;

export const sampleValuesSchema = z.object({
  input: jsonObject.describe("The latest value of each input field."),
  steps: jsonObject.describe("The latest output of each step, by id."),
});

export type SampleValues = z.output<typeof sampleValuesSchema>;

/** Enough of a value to show its shape: the first item of a list, and the start of a text. */
function excerpt(value: Json, depth = 0): Json {
  if (typeof value === "string") return shorten(value, MAX_CHARACTERS);
  const isTooDeep = depth >= MAX_DEPTH;
  if (Array.isArray(value)) return value.slice(0, isTooDeep ? 0 : 1).map((item) => excerpt(item, depth + 1));
  if (!isJsonObject(value)) return value;
  const fields = Object.entries(value).slice(0, isTooDeep ? 0 : MAX_FIELDS);
  return Object.fromEntries(fields.map(([key, field]) => [key, excerpt(field, depth + 1)]));
}

function latestOf(oldestFirst: [string, Json][]): JsonObject {
  return Object.fromEntries([...new Map(oldestFirst)].map(([key, value]) => [key, excerpt(value)]));
}

/** What a skill's templates had to work with lately. It has only what the log shows. */
export const sampleValues = verb({
  access: "calls:read",
  scope: { skill: "name" },
  input: z.object({ name: nameSchema }),
  run: async (services: ConnectorServices, actor, { name }): Promise<SampleValues> => {
    const { db, vault } = services;
    const skill = await findSkill(db, name);
    if (!skill) return { input: {}, steps: {} };
    const records = await db.call.findMany({
      where: { skill: skill.name },
      orderBy: { id: "desc" },
      take: RECENT_CALLS,
    });
    const details = (await Promise.all(records.map((record) => asShownTo(services, actor, record))))
      .toReversed()
      .map((record) => shownDetail(vault, record))
      .filter(({ error }) => error?.kind !== "invalid_arguments");
    const spans = details.flatMap(({ trace }) => trace.steps);
    return {
      input: latestOf(details.flatMap(({ input }) => (isJsonObject(input) ? Object.entries(input) : []))),
      steps: latestOf(spans.flatMap(({ id, output }) => (output == null ? [] : [[id, output]]))),
    };
  },
});
