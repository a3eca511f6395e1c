import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { Platform } from "@/lib/platform/platform";
import { nameSchema } from "@/lib/platform/text";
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
  input: z.object({ name: nameSchema }),
  run: async ({ db, now }: Platform, _actor, { name }): Promise<Deprecation> => {
    const skill = await requireSkill(db, name);
    const hour = { gte: new Date(now().getTime() - CALLER_DAYS * 86_400_000) };
    const version = skill.redirect ? { endsWith: REDIRECTED } : undefined;
    const callers = await db.callRollup.groupBy({
      by: ["agent"],
      where: { skill: skill.name, origin: "live", hour, version },
      _sum: { calls: true },
      _max: { lastAt: true },
      orderBy: { _sum: { calls: "desc" } },
    });
    return {
      redirect: redirectOf(skill) ?? null,
      callers: callers.map(({ agent, _sum, _max }) => ({
        agent,
        calls: _sum.calls ?? 0,
        last_called_at: _max.lastAt?.toISOString() ?? "",
      })),
    };
  },
});
