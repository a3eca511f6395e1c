import type { Opening } from "./open-to";
import type { UserTokenRules } from "./user-token";

/** The ways in which an agent's user can prove who they are. */
export type UserRules = { openTo: Opening[]; userToken: UserTokenRules | null };

export function userRulesOf(row: { openTo: string; userToken: string | null }): UserRules {
  return { openTo: JSON.parse(row.openTo), userToken: JSON.parse(row.userToken ?? "null") };
}
