import { LIFETIMES } from "@/lib/access/clients/limits";
import { hashCredential } from "@/lib/access/credentials";
import type { Prisma } from "@/lib/platform/database/db";
import { say } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { oauthError } from "./oauth-error";
import { readClientDocument } from "./read-client-document";

type Client = Prisma.McpClientGetPayload<object>;

const CLIENT_ID = /^[!-~]{1,2000}$/;

const unknownClient = (): Error => oauthError("invalid_client", say("oauth.unknown_client"));

/** The client that starts a sign-in. Only here is a metadata document fetched. */
export async function findClient({ db, now }: Platform, id = ""): Promise<Client> {
  if (!CLIENT_ID.test(id)) throw unknownClient();
  const stored = await db.mcpClient.findUnique({ where: { id } });
  if (stored && (!stored.freshUntil || stored.freshUntil > now())) return stored;
  if (!URL.canParse(id)) throw unknownClient();
  const { freshMs, ...document } = await readClientDocument(id);
  const at = now().getTime();
  const data = {
    ...document,
    freshUntil: new Date(at + freshMs),
    keptUntil: new Date(at + LIFETIMES.newClient),
  };
  return db.mcpClient.upsert({ where: { id }, create: { id, ...data }, update: data });
}

/** One that was given a secret must show it, with or without PKCE. */
export async function authenticateClient(
  { db }: Platform,
  id: string,
  secret?: string | null,
): Promise<Client> {
  const client = CLIENT_ID.test(id) ? await db.mcpClient.findUnique({ where: { id } }) : null;
  if (!client) throw unknownClient();
  if (client.secretHash && client.secretHash !== hashCredential(secret ?? ""))
    throw oauthError("invalid_client", say("oauth.bad_secret"));
  return client;
}
