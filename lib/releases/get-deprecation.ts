import { z } from "zod";
import { verb } from "@/lib/access/verb";
import { timeOfCall } from "@/lib/calls/call-id";
import { queryRollups } from "@/lib/calls/rollups/read-rollups";
import type { Platform } from "@/lib/platform/platform";
import { nameSchema } from "@/lib/platform/text";
import { DAY_MS, HOUR_MS } from "@/lib/platform/time-range";
import { requireSkill } from "@/lib/skills/find-skill";
import { REDIRECTED, redirectOf, redirectSchema } from "@/lib/skills/redirect";

export const CALLER_DAYS = 30;

export const deprecationSchema = z.object({
  redirect: redirectSchema
    .extend({ merged: z.literal(true).optional() })
    .nullable()
    .describe("Null unless it is deprecated."),
  callers: z
    .array(z.object({ agent: z.string(), calls: z.int(), last_called_at: z.string() }))
    .describe(
      `Who has called it in ${CALLER_DAYS} days. Once it is deprecated, only redirected calls count.`,
    ),
});

export type Deprecation = z.output<typeof deprecationSchema>;

export const getDeprecation = verb({
  access: "library:read",
  scope: { skill: "name" },
  input: z.object({ name: nameSchema }),
  run: async (platform: Platform, _actor, { name }): Promise<Deprecation> => {
    const skill = await requireSkill(platform.db, name);
    const from = new Date(Math.ceil(platform.now().getTime() / HOUR_MS) * HOUR_MS - CALLER_DAYS * DAY_MS);
    const callers = await queryRollups<{ agent: string; calls: number; last_call: string }>(
      platform,
      { topic: "skill", subjects: [skill.name], agent: "each", slots: [{ from }] },
      {
        select: 'agent, sum(calls) AS calls, max(last_call COLLATE "C") AS last_call',
        rest: `${skill.redirect ? `WHERE key LIKE '%${REDIRECTED}'` : ""} GROUP BY agent ORDER BY 2 DESC, agent`,
      },
    );
    return {
      redirect: redirectOf(skill) ?? null,
      callers: callers.map(({ agent, calls, last_call }) => ({
        agent,
        calls,
        last_called_at: timeOfCall(last_call).toISOString(),
      })),
    };
  },
});
