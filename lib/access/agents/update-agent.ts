import { isDeepStrictEqual } from "node:util";
import { endShutOut } from "@/lib/access/clients/end-sign-ins";
import { commitChange } from "@/lib/access/commit-change";
import { teamForNew } from "@/lib/access/teams/membership";
import { demandTeams } from "@/lib/access/teams/team";
import { verb } from "@/lib/access/verb";
import { guardFields, ifMatchField } from "@/lib/platform/guard-fields";
import { say } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { nameSchema } from "@/lib/platform/text";
import { type Agent, agentOf, requireAgent, settingsOf, withKeys } from "./agent";
import { agentColumns, agentFieldsSchema } from "./agent-fields";
import { demandForKeys } from "./user-token";

/** A field that is left out stays as it is. */
export const updateAgent = verb({
  access: "agents:manage",
  scope: { agent: "name" },
  input: agentFieldsSchema.extend({ name: nameSchema, ...ifMatchField }),
  run: (platform: Platform, actor, { name, if_match, ...fields }): Promise<Agent> =>
    commitChange(platform, actor, "access", async (change) => {
      const { tx, at, audit } = change;
      const before = settingsOf(await requireAgent(tx, name));
      guardFields(say("subject.agent", { name }), before, if_match);
      await demandTeams(tx, { team: fields.team });
      if (fields.team) teamForNew(actor, fields.team);
      demandForKeys(actor, fields.user_token, before.user_token);
      const agent = await tx.agent.update({ where: { name }, data: agentColumns(fields), include: withKeys });
      const after = settingsOf(agent);
      if (!isDeepStrictEqual(before, after)) audit({ action: "agent.updated", subject: name, before, after });
      if (fields.open_to) await endShutOut(change, agent.id, fields.open_to);
      return agentOf(agent, at);
    }),
});
