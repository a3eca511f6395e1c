import type { Platform } from "@/lib/platform/platform";

/** One that has let a client in stays, with no cookie, for as long as that sign-in. */
export async function deleteEndedSessions({ db, now }: Platform): Promise<void> {
  await db.session.deleteMany({ where: { expiresAt: { lte: now() }, signIns: { none: {} } } });
}

/** Ends one session, and with it every copy of its cookie. The user's other sessions and their clients go on. */
export async function signOut(platform: Platform, session: string): Promise<void> {
  await platform.db.session.updateMany({ where: { id: session }, data: { expiresAt: new Date(0) } });
  await deleteEndedSessions(platform);
}
