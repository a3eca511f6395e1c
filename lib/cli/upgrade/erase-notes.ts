import type { UpgradeServices } from "./private-reach";

/** A user's note on a decision is their own words, which only the call keeps, encrypted. */
export async function eraseUsersNotes({ db }: UpgradeServices): Promise<void> {
  const events = await db.auditEvent.findMany({
    where: {
      actorKind: "agent",
      action: { in: ["call.approved", "call.denied"] },
      after: { contains: '"note":' },
    },
  });
  for (const { id, subject, after } of events) {
    const { note: _note, ...rest } = JSON.parse(after as string) as { note?: string };
    // First, since the audit row is what a second pass would find it by.
    await db.approval.updateMany({ where: { callId: subject }, data: { note: null } });
    await db.auditEvent.updateMany({ where: { id }, data: { after: JSON.stringify(rest) } });
  }
}
