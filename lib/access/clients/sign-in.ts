import { z } from "zod";
import type { Prisma } from "@/lib/platform/database/db";
import { rule } from "@/lib/platform/message";

export const signInIdSchema = z.uuid(rule("sign_in.bad_id"));

export const signInSchema = z.object({
  id: z.uuid(),
  email: z.string(),
  agent: z.string(),
  client: z.string().describe("The name that the client gave itself."),
  host: z.string().describe("The host of its metadata document, or else of its redirect address."),
  created_at: z.iso.datetime(),
  refreshed_at: z.iso.datetime().nullable(),
});

export type SignIn = z.infer<typeof signInSchema>;

export const withParties = {
  client: true,
  agent: { select: { name: true } },
  session: { include: { user: true } },
} as const;

export type SignInRow = Prisma.ClientSignInGetPayload<{ include: typeof withParties }>;

export function publisherOf(clientId: string): string | null {
  return URL.parse(clientId)?.host ?? null;
}

/** What the audit log says of it. */
export function signInEntry(row: SignInRow): Pick<SignIn, "agent" | "client" | "host"> {
  const host = publisherOf(row.clientId) ?? new URL(row.redirectUri).hostname;
  return { agent: row.agent.name, client: row.client.name, host };
}

export function signInOf(row: SignInRow): SignIn {
  return {
    id: row.id,
    email: row.session.user.email,
    ...signInEntry(row),
    created_at: row.createdAt.toISOString(),
    refreshed_at: row.refreshedAt?.toISOString() ?? null,
  };
}
