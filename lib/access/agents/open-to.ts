import { z } from "zod";
import { rule } from "@/lib/platform/message";
import { plainText } from "@/lib/platform/text";
import { userRoleSchema } from "./user-role";

export const EVERYONE = "*";
export const GROUP_PREFIX = "group:";

const openingSchema = z.strictObject({
  who: plainText(300)
    .regex(/^(\*|group:\S.*|[^\s@*]+@[^\s@]+)$/, rule("open_to.bad_who"))
    .overwrite((who) => (who.startsWith(GROUP_PREFIX) ? who : who.toLowerCase()))
    .describe('An email address, "group:" and a sign-on group, or "*" for everyone who can sign in.'),
  roles: z.array(userRoleSchema).max(100).default([]).describe("Only roles that the agent was given count."),
});

export const openToSchema = z
  .array(openingSchema)
  .max(1_000)
  .describe("Who may sign in to an MCP client and act through it. Empty, nobody may.");

export type Opening = z.output<typeof openingSchema>;

/** The roles that a person has through an agent. Undefined if it is not open to them. */
export function rolesThrough(openTo: Opening[], email: string, groups: string[]): string[] | undefined {
  const names = new Set([EVERYONE, ...groups.map((group) => GROUP_PREFIX + group)]);
  // Someone's address could read like a group's name.
  if (!email.startsWith(GROUP_PREFIX)) names.add(email);
  const theirs = openTo.filter(({ who }) => names.has(who));
  return theirs.length > 0 ? [...new Set(theirs.flatMap(({ roles }) => roles))] : undefined;
}
