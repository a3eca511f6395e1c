import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { demandTeams, teamsField } from "@/lib/access/teams/team";
import { keepTokensSchema, revokeTokensOf } from "@/lib/access/tokens/revoke-tokens-of";
import { verb } from "@/lib/access/verb";
import { guardFields, ifMatchField } from "@/lib/platform/guard-fields";
import { say } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { keepAnAdmin } from "./keep-an-admin";
import { requireUser, userIdSchema } from "./require-user";
import { roleSchema, type User, userOf } from "./user";

/** A field that is left out stays as it is. */
export const changeUser = verb({
  access: "users:manage",
  input: z.strictObject({
    id: userIdSchema,
    role: roleSchema.optional(),
    teams: teamsField,
    keep_tokens: keepTokensSchema,
    ...ifMatchField,
  }),
  run: (platform: Platform, actor, { id, role, teams, keep_tokens, if_match }): Promise<User> =>
    commitChange(platform, actor, "access", async (change) => {
      const { tx, audit } = change;
      const user = await requireUser(tx, id);
      const subject = user.email;
      guardFields(say("subject.user", { email: subject }), { role: user.role, teams: user.teams }, if_match);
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
    }),
});
