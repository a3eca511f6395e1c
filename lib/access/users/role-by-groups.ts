import { ACCOUNT_ROLES, ROLES, type Role } from "@/lib/access/permissions";
import type { OidcConfig } from "@/lib/platform/config";

/**
 * A role that has groups is held only through them. One that has none is given by hand, and stays unless a group
 * gives more. Whoever loses theirs falls back to a new user's.
 */
export function roleByGroups(
  { roleGroups, newUserRole = "none" }: Pick<OidcConfig, "roleGroups" | "newUserRole">,
  held: Role,
  groups: string[],
): Role {
  const isByHand = (role: Role): boolean => role === "none" || roleGroups[role].length === 0;
  const rank = (role: Role): number => ACCOUNT_ROLES.indexOf(role);
  const fallback = isByHand(newUserRole) && rank(newUserRole) < rank(held) ? newUserRole : "none";
  const floor = isByHand(held) ? held : fallback;
  const given = ROLES.findLast((role) => roleGroups[role].some((group) => groups.includes(group)));
  return given && rank(given) > rank(floor) ? given : floor;
}
