import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { demandTeams, teamsField } from "@/lib/access/teams/team";
import { verb } from "@/lib/access/verb";
import { guardFields, ifMatchField } from "@/lib/platform/guard-fields";
import { rule, say } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { type Token, tokenOf } from "./token";

export const changeToken = verb({
  access: "tokens:manage",
  input: z.strictObject({ id: z.uuid(rule("token.bad_id")), teams: teamsField.unwrap(), ...ifMatchField }),
  run: (platform: Platform, actor, { id, teams, if_match }): Promise<Token> =>
    commitChange(platform, actor, "access", async ({ tx, audit }) => {
      const token = await tx.apiToken.findUnique({ where: { id } });
      if (!token) throw new Refusal(404, "token.not_found");
      const before = { teams: token.teams };
      guardFields(say("subject.named", { name: token.name }), before, if_match);
      await demandTeams(tx, { teams });
      if (!isDeepStrictEqual(token.teams, teams))
        audit({ action: "token.teams_changed", subject: token.name, before, after: { teams } });
      return tokenOf(await tx.apiToken.update({ where: { id }, data: { teams } }));
    }),
});
