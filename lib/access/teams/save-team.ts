import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import type { Transaction } from "@/lib/platform/database/db";
import { guardFields, ifMatchField } from "@/lib/platform/guard-fields";
import { say, sayAt } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { invalidInput, Refusal } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";
import { readTeam, type Team } from "./list-teams";
import {
  MAX_TEAMS,
  requireTeam,
  type TeamRow,
  type TeamSettings,
  teamSettingsOf,
  teamSettingsSchema,
} from "./team";

const fields = z.strictObject({ name: nameSchema, ...teamSettingsSchema.partial().shape });

/** As the audit log names them. A mistyped name would leave calls waiting for nobody. */
async function findApprovers(
  tx: Transaction,
  team: string,
  given: string[],
  kept: string[],
): Promise<string[]> {
  const able = { OR: [{ role: "admin" as const }, { role: "operator" as const, teams: { has: team } }] };
  const emails = (await tx.user.findMany({ where: able, select: { email: true } })).map(({ email }) => email);
  const tokens = (await tx.apiToken.findMany({ where: able, select: { name: true } })).map(
    ({ name }) => name,
  );
  const known = new Set([...emails, ...tokens, ...kept]);
  const names = given.map((name) => (known.has(name) ? name : name.toLowerCase()));
  const problems = names.flatMap((name, at) =>
    known.has(name) ? [] : sayAt(`approvers.${at}`, "team.unfit_approver", { name, team }),
  );
  if (problems.length > 0) throw invalidInput(problems);
  return [...new Set(names)];
}

async function columnsOf(
  tx: Transaction,
  name: string,
  { description, requires_review, approvers, groups }: Partial<TeamSettings>,
  before?: TeamSettings,
): Promise<Partial<TeamRow>> {
  return {
    description,
    requiresReview: requires_review,
    approvers: approvers && (await findApprovers(tx, name, approvers, before?.approvers ?? [])),
    groups,
  };
}

export const createTeam = verb({
  access: "teams:manage",
  input: fields,
  run: (platform: Platform, actor, { name, ...given }): Promise<Team> =>
    commitChange(platform, actor, "access", async ({ tx, at, audit }) => {
      const names = (await tx.team.findMany({ select: { name: true } })).map((team) => team.name);
      const taken = names.find((other) => other.toLowerCase() === name.toLowerCase());
      if (taken) {
        const message = say("team.exists", { name: taken });
        throw new Refusal(409, message, { errors: [sayAt("name", message)] });
      }
      if (names.length >= MAX_TEAMS) throw new Refusal(422, "team.too_many", { max: MAX_TEAMS });
      const row = await tx.team.create({
        data: { ...(await columnsOf(tx, name, given)), name, createdAt: at },
      });
      audit({ action: "team.created", subject: name, after: teamSettingsOf(row) });
      return readTeam(tx, name);
    }),
});

/** A field that is left out stays as it is. */
export const updateTeam = verb({
  access: "teams:manage",
  input: fields.extend(ifMatchField),
  run: (platform: Platform, actor, { name, if_match, ...given }): Promise<Team> =>
    commitChange(platform, actor, "access", async ({ tx, audit }) => {
      const before = teamSettingsOf(await requireTeam(tx, name));
      guardFields(say("subject.team", { name }), before, if_match);
      const data = await columnsOf(tx, name, given, before);
      const after = teamSettingsOf(await tx.team.update({ where: { name }, data }));
      if (!isDeepStrictEqual(before, after)) audit({ action: "team.updated", subject: name, before, after });
      return readTeam(tx, name);
    }),
});
