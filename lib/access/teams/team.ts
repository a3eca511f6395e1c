import { z } from "zod";
import type { Prisma, Transaction } from "@/lib/platform/database/db";
import { rule, sayAt } from "@/lib/platform/message";
import { invalidInput, Refusal } from "@/lib/platform/refusal";
import { nameSchema, plainText } from "@/lib/platform/text";
import { EVERY_TEAM } from "./membership";

export const MAX_TEAMS = 1_000;

export type TeamRow = Prisma.TeamGetPayload<object>;

const distinct = (names: string[]): string[] => [...new Set(names)];

export const teamField = nameSchema.optional().describe("The team that it belongs to.");

export const teamFilter = nameSchema.optional().describe("Only what belongs to this team.");

export const teamsField = z
  .array(nameSchema)
  .max(MAX_TEAMS)
  .overwrite(distinct)
  .optional()
  .describe("The teams that it is a member of.");

export const sharedWithField = z
  .array(z.string().regex(/^(\*|[a-zA-Z0-9_-]{1,64})$/, rule("team.bad_sharing")))
  .max(MAX_TEAMS)
  .overwrite(distinct)
  .optional()
  .describe("The other teams whose skills may use it, or `*`.");

export const teamSettingsSchema = z.object({
  description: plainText(500),
  requires_review: z.boolean().describe("A second person approves each version before it becomes stable."),
  approvers: z
    .array(plainText(254).min(1, rule("input.empty")))
    .max(100)
    .overwrite(distinct)
    .describe(
      "The emails and token names of those who decide its calls' approvals. Empty for all its operators.",
    ),
  groups: z
    .array(plainText(256).min(1, rule("input.empty")))
    .max(100)
    .overwrite(distinct)
    .describe("The single sign-on groups whose people are its members."),
});

export type TeamSettings = z.output<typeof teamSettingsSchema>;

export function teamSettingsOf({ description, requiresReview, approvers, groups }: TeamRow): TeamSettings {
  return { description, requires_review: requiresReview, approvers, groups };
}

export async function requireTeam(db: Transaction, name: string): Promise<TeamRow> {
  const team = await db.team.findUnique({ where: { name } });
  if (!team) throw new Refusal(404, "team.not_found", { name });
  return team;
}

/**
 * Refuses a team that does not exist, by the field that names it. The rows stay locked until the commit, so none of
 * them is removed meanwhile.
 */
export async function demandTeams(
  tx: Transaction,
  fields: Record<string, string | string[] | undefined>,
): Promise<void> {
  const named = Object.entries(fields)
    .flatMap(([path, names = []]) => [names].flat().map((name) => ({ path, name })))
    .filter(({ name }) => name !== EVERY_TEAM);
  if (named.length === 0) return;
  const rows = await tx.$queryRaw<{ name: string }[]>`
    SELECT name FROM teams WHERE name = ANY(${named.map(({ name }) => name)}) FOR KEY SHARE`;
  const known = new Set(rows.map(({ name }) => name));
  const unknown = named.filter(({ name }) => !known.has(name));
  if (unknown.length > 0)
    throw invalidInput(unknown.slice(0, 20).map(({ path, name }) => sayAt(path, "team.not_found", { name })));
}
