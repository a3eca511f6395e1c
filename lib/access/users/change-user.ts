import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { type Change, commitChange } from "@/lib/access/commit-change";
import type { Role } from "@/lib/access/permissions";
import { demandTeams, teamsField } from "@/lib/access/teams/team";
import { keepTokensSchema, revokeTokensOf } from "@/lib/access/tokens/revoke-tokens-of";
import { verb } from "@/lib/access/verb";
import { guardFields, ifMatchField } from "@/lib/platform/guard-fields";
import { say } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { keepAnAdmin } from "./keep-an-admin";
import { requireUser, userIdSchema } from "./require-user";
import { accountRoleSchema, type User, type UserRow, userOf } from "./user";

type Rights = { role?: Role; teams?: string[]; keep_tokens?: boolean };

export async function giveRights(
  change: Change,
  user: UserRow,
  { role, teams, keep_tokens }: Rights,
): Promise<User> {
  const { tx, audit } = change;
  const { id, email: subject } = user;
  if (role && role !== user.role) {
    await keepAnAdmin(tx, user);
    audit({ action: "user.role_changed", subject, before: { role: user.role }, after: { role } });
    if (!keep_tokens && user.role === "admin") await revokeTokensOf(change, subject, role);
  }
  if (teams && !isDeepStrictEqual(teams, user.teams)) {
    await demandTeams(tx, { teams });
    audit({ action: "user.teams_changed", subject, before: { teams: user.teams }, after: { teams } });
  }
  return userOf(await tx.user.update({ where: { id }, data: { role, teams } }));
}

/** A field that is left out stays as it is. */
export const changeUser = verb({
  access: "users:manage",
  input: z.strictObject({
    id: userIdSchema,
    role: accountRoleSchema.optional(),
    teams: teamsField,
    keep_tokens: keepTokensSchema,
    ...ifMatchField,
  }),
  run: (platform: Platform, actor, { id, role, teams, keep_tokens, if_match }): Promise<User> =>
    commitChange(platform, actor, "access", async (change) => {
      const user = await requireUser(change.tx, id);
      guardFields(
        say("subject.user", { email: user.email }),
        { role: user.role, teams: user.teams },
        if_match,
      );
      return giveRights(change, user, { role, teams, keep_tokens });
    }),
});
