import { z } from "zod";
import { headerText, storedSpellings } from "@/lib/access/header-text";
import { verb } from "@/lib/access/verb";
import type { Prisma } from "@/lib/platform/database/db";
import { pageSchema } from "@/lib/platform/paging";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { nameSchema, plainText } from "@/lib/platform/text";
import { type Holder, holderKey } from "./holder";

export const loginSchema = z
  .object({
    id: z.string(),
    connection: z.string(),
    agent: z.string().nullable().describe("Null for the console's own tries and imports."),
    user_id: z.string(),
    kind: z.enum(["oauth", "key"]),
    scopes: z.array(z.string()).describe("Those that the user was asked for."),
    created_at: z.string(),
  })
  .meta({ id: "Login" });

export type Login = z.output<typeof loginSchema>;

export const withAgent = { agent: { select: { name: true } } } as const;

export function loginOf(row: Prisma.UserLoginGetPayload<{ include: typeof withAgent }>): Login {
  return {
    id: row.id,
    connection: row.connectionName,
    agent: row.agent?.name ?? null,
    user_id: headerText(row.userId) ?? "",
    kind: row.kind as Login["kind"],
    scopes: row.scopes,
    created_at: row.createdAt.toISOString(),
  };
}

export async function showLogin({ db }: Platform, id: string): Promise<Login> {
  const row = await db.userLogin.findUnique({ where: { id }, include: withAgent });
  if (!row) throw new Refusal(404, "login.not_found");
  return loginOf(row);
}

/** A person in Skillyard's own pages has their logins through every agent. An agent has only those through itself. */
export function ownedBy(holder: Holder): Prisma.UserLoginWhereInput {
  return holder.accountId && !holder.agent ? { accountId: holder.accountId } : { holder: holderKey(holder) };
}

export async function loginsOf({ db }: Platform, holder: Holder): Promise<Login[]> {
  const rows = await db.userLogin.findMany({
    where: ownedBy(holder),
    include: withAgent,
    orderBy: { id: "desc" },
  });
  return rows.map(loginOf);
}

export const listLogins = verb({
  access: "connections:manage",
  input: z.object({
    name: nameSchema,
    agent: nameSchema.optional(),
    user_id: plainText(256).optional(),
    page: pageSchema,
    limit: z.coerce.number().int().min(1).max(200).default(50),
  }),
  run: async (
    { db }: Platform,
    _actor,
    { name, agent, user_id, page, limit },
  ): Promise<{ items: Login[]; total: number }> => {
    if ((await db.connection.count({ where: { name } })) === 0)
      throw new Refusal(404, "connection.not_added", { name });
    const where = {
      connectionName: name,
      ...(agent && { agent: { name: agent } }),
      ...(user_id && { userId: { in: storedSpellings(user_id) } }),
    };
    const rows = await db.userLogin.findMany({
      where,
      include: withAgent,
      orderBy: { id: "desc" },
      skip: (page - 1) * limit,
      take: limit,
    });
    return { items: rows.map(loginOf), total: await db.userLogin.count({ where }) };
  },
});
