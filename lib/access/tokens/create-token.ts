import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { newCredential } from "@/lib/access/credentials";
import { demandTeams, teamsField } from "@/lib/access/teams/team";
import { roleSchema } from "@/lib/access/users/user";
import { verb } from "@/lib/access/verb";
import { rule, say, sayAt } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { plainText } from "@/lib/platform/text";
import { type Token, tokenOf } from "./token";

export const createToken = verb({
  access: "tokens:manage",
  input: z.strictObject({
    name: plainText(64).min(1, rule("token.no_name")),
    role: roleSchema,
    teams: teamsField,
  }),
  run: (platform: Platform, actor, { name, role, teams }): Promise<Token & { token: string }> =>
    commitChange(platform, actor, "access", async ({ tx, at, audit }) => {
      if (await tx.apiToken.findUnique({ where: { name } })) {
        const message = say("token.exists", { name });
        throw new Refusal(409, message, { errors: [sayAt("name", message)] });
      }
      await demandTeams(tx, { teams });
      const { secret, hash, hint } = newCredential("token");
      const row = await tx.apiToken.create({
        data: { name, role, teams, hash, hint, createdBy: actor.name, createdAt: at },
      });
      audit({ action: "token.created", subject: name, after: { name, role, teams: row.teams, hint } });
      return { ...tokenOf(row), token: secret };
    }),
});
