import { z } from "zod";
import { verb } from "@/lib/access/verb";
import type { Prisma } from "@/lib/platform/database/db";
import { pageSchema } from "@/lib/platform/paging";
import type { Platform } from "@/lib/platform/platform";
import { nameSchema, plainText } from "@/lib/platform/text";
import { type SignIn, signInOf, withParties } from "./sign-in";

async function find(
  { db, now }: Platform,
  filter: Prisma.ClientSignInWhereInput,
  part: { skip?: number; take?: number } = {},
): Promise<{ items: SignIn[]; total: number }> {
  const where = { ...filter, expiresAt: { gt: now() } };
  const rows = await db.clientSignIn.findMany({
    where,
    include: withParties,
    orderBy: { id: "desc" },
    ...part,
  });
  return { items: rows.map(signInOf), total: await db.clientSignIn.count({ where }) };
}

export const listSignIns = verb({
  access: "users:manage",
  input: z.object({
    q: plainText(254).toLowerCase().default("").describe("Part of an email address."),
    agent: nameSchema.optional(),
    page: pageSchema,
    limit: z.coerce.number().int().min(1).max(500).default(50),
  }),
  run: (platform: Platform, _actor, { q, agent, page, limit }) =>
    find(
      platform,
      { agent: { name: agent }, session: { user: { email: { contains: q } } } },
      { skip: (page - 1) * limit, take: limit },
    ),
});

export const listOwnSignIns = verb({
  access: "account:edit",
  scope: "own",
  input: z.object({}),
  run: (platform: Platform, actor) => find(platform, { session: { userId: actor.id } }),
});
