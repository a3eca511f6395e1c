import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { rule } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { type Token, tokenOf } from "./token";

export const revokeToken = verb({
  access: "tokens:manage",
  input: z.object({ id: z.uuid(rule("token.bad_id")) }),
  run: (platform: Platform, actor, { id }): Promise<Token> =>
    commitChange(platform, actor, "access", async ({ tx, audit }) => {
      const token = await tx.apiToken.findUnique({ where: { id } });
      if (!token) throw new Refusal(404, "token.not_found");
      await tx.apiToken.delete({ where: { id } });
      const { name, role, hint } = token;
      audit({ action: "token.revoked", subject: name, before: { name, role, hint } });
      return tokenOf(token);
    }),
});
