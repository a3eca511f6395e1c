import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { type Change, commitChange } from "@/lib/access/commit-change";
import { demandMember, teamForNew } from "@/lib/access/teams/membership";
import { demandTeams, sharedWithField, teamField } from "@/lib/access/teams/team";
import { demand, verb } from "@/lib/access/verb";
import { guardFields, ifMatchField } from "@/lib/platform/guard-fields";
import { say } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";

export const ownershipSchema = z.object({ team: teamField, shared_with: sharedWithField });

type Ownership = Required<z.output<typeof ownershipSchema>>;

/** Sets whose a stored connection is, and who else may use it. A field that is left out stays as it is. */
export async function changeConnectionOwnership(
  { tx, actor, audit }: Change,
  name: string,
  given: Partial<Ownership>,
  ifMatch?: Parameters<typeof guardFields>[2],
): Promise<Ownership> {
  const row = await tx.connection.findUnique({ where: { name }, select: { team: true, sharedWith: true } });
  if (!row) throw new Refusal(404, "connection.not_added", { name });
  demandMember(actor, { name, team: row.team });
  const before = { team: row.team, shared_with: row.sharedWith };
  guardFields(say("subject.connection", { name }), before, ifMatch);
  const after = { team: given.team ?? before.team, shared_with: given.shared_with ?? before.shared_with };
  if (isDeepStrictEqual(before, after)) return before;
  await demandTeams(tx, after);
  if (after.team !== before.team) demand(actor, "connections:manage");
  await tx.connection.update({
    where: { name },
    data: { team: teamForNew(actor, after.team), sharedWith: after.shared_with },
  });
  audit({ action: "connection.team_changed", subject: name, before, after });
  return after;
}

/** Its team's operators share it. Only an admin moves it. */
export const shareConnection = verb({
  access: "skills:grant",
  scope: { connection: "name" },
  input: z.strictObject({ name: nameSchema, ...ownershipSchema.shape, ...ifMatchField }),
  run: (platform: Platform, actor, { name, if_match, ...given }): Promise<Ownership> =>
    commitChange(platform, actor, "connections", (change) =>
      changeConnectionOwnership(change, name, given, if_match),
    ),
});
