import { z } from "zod";
import type { CallFilter } from "@/lib/insights/counts/call-filter";
import { type Cause, causeSchema, errorCauses } from "@/lib/insights/counts/error-causes";
import type { Platform } from "@/lib/platform/platform";
import type { ChartRange } from "./chart-range";
import type { Worsening } from "./got-worse";

/** Each cause costs two queries, and one outage can make hundreds of skills worse. */
export const EXPLAINED = 4;
const CAUSES_COMPARED = 20;

const outcomesSchema = z.object({ calls: z.int(), failures: z.int() });

export const worseSkillSchema = outcomesSchema.extend({
  name: z.string(),
  previous: outcomesSchema,
  p_value: z
    .number()
    .describe("Of Fisher's exact test, one-sided, before allowing for the number of skills."),
  cause: causeSchema
    .nullable()
    .describe(`The one that grew most. Given for the first ${EXPLAINED} skills, to members of their teams.`),
});

export type WorseSkill = z.output<typeof worseSkillSchema>;

/** The commonest cause may be an old one, such as models' usual mistakes, and explain nothing. */
async function causeThatGrew(
  platform: Platform,
  filter: CallFilter,
  { whole, previous }: ChartRange,
  { name: skill, now, before }: Worsening,
): Promise<Cause | null> {
  const [causes, earlier] = await Promise.all([
    errorCauses(platform, { ...filter, skill }, whole, CAUSES_COMPARED),
    errorCauses(platform, { ...filter, skill }, previous, CAUSES_COMPARED),
  ]);
  const growth = ({ kind, step, message, calls }: Cause): number => {
    const same = earlier.find((was) => was.kind === kind && was.step === step && was.message === message);
    return calls / now.calls - (same?.calls ?? 0) / before.calls;
  };
  return causes.toSorted((one, other) => growth(other) - growth(one))[0] ?? null;
}

/** A skill whose calls `filter` leaves out gets no cause. */
export function worseSkills(
  platform: Platform,
  filter: CallFilter,
  range: ChartRange,
  worsenings: Worsening[],
): Promise<WorseSkill[]> {
  return Promise.all(
    worsenings.map(async (worsening, index) => ({
      name: worsening.name,
      ...worsening.now,
      previous: worsening.before,
      p_value: worsening.chance,
      cause: index < EXPLAINED ? await causeThatGrew(platform, filter, range, worsening) : null,
    })),
  );
}
