import { deleteEndedSessions } from "@/lib/access/users/sign-out";
import type { Platform } from "@/lib/platform/platform";
import { MAX_IDLE_CLIENTS } from "./limits";

/** Anyone can register a client, so past a number the idle ones that are nearest their end go early. */
export async function deleteOldSignIns(platform: Platform): Promise<void> {
  const { db, now } = platform;
  const expired = { where: { expiresAt: { lte: now() } } };
  await db.consentRequest.deleteMany(expired);
  await db.accessToken.deleteMany(expired);
  await db.clientSignIn.deleteMany(expired);
  await deleteEndedSessions(platform);
  const idle = { signIns: { none: {} } };
  const over = await db.mcpClient.findFirst({
    where: idle,
    orderBy: { keptUntil: "desc" },
    skip: MAX_IDLE_CLIENTS,
  });
  const upTo = over && over.keptUntil > now() ? over.keptUntil : now();
  await db.mcpClient.deleteMany({ where: { ...idle, keptUntil: { lte: upTo } } });
}
