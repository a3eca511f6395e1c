import { systemActor } from "@/lib/access/actor";
import { type Opening, rolesThrough } from "@/lib/access/agents/open-to";
import { type Change, commitChange } from "@/lib/access/commit-change";
import type { Prisma } from "@/lib/platform/database/db";
import type { Platform } from "@/lib/platform/platform";
import { type SignInRow, signInEntry, withParties } from "./sign-in";

/** Their tokens go with them. */
export async function endSignIns(
  { tx, audit }: Change,
  where: Prisma.ClientSignInWhereInput,
  cause: string,
  only: (row: SignInRow) => boolean = () => true,
): Promise<SignInRow[]> {
  const rows = (await tx.clientSignIn.findMany({ where, include: withParties })).filter(only);
  await tx.clientSignIn.deleteMany({ where: { id: { in: rows.map(({ id }) => id) } } });
  for (const row of rows) {
    const subject = row.session.user.email;
    audit({ action: "user.client_revoked", subject, before: signInEntry(row), after: { cause } });
  }
  return rows;
}

/** For an end that nobody in the console asked for. */
export async function endSignIn(platform: Platform, id: string, cause: string): Promise<void> {
  await commitChange(platform, systemActor("client sign-in"), "access", (change) =>
    endSignIns(change, { id }, cause),
  );
}

/** They end for good, so that opening the agent again brings no old token back. */
export async function endShutOut(change: Change, agentId: string, openTo: Opening[]): Promise<void> {
  const isShutOut = ({ session }: SignInRow): boolean =>
    !rolesThrough(openTo, session.user.email, session.groups);
  await endSignIns(change, { agentId }, "agent closed", isShutOut);
}
