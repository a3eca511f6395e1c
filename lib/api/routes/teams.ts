import { z } from "zod";
import { changeMembers } from "@/lib/access/teams/change-members";
import { getTeam, listTeams, teamSchema } from "@/lib/access/teams/list-teams";
import { removeTeam } from "@/lib/access/teams/remove-team";
import { createTeam, updateTeam } from "@/lib/access/teams/save-team";
import { changeToken } from "@/lib/access/tokens/change-token";
import { tokenSchema } from "@/lib/access/tokens/token";
import { guardedRoute } from "@/lib/api/guarded-route";
import { rateLimited } from "@/lib/api/rate-limited";
import { type Route, verbRoute } from "@/lib/api/route";
import { decideRequest } from "@/lib/authoring/decide-request";
import { ownershipSchema, shareConnection } from "@/lib/connectors/ownership";
import type { Fields } from "@/lib/platform/guard-fields";
import { askForGrant, askForReview } from "@/lib/skills/requests/ask";
import { getRequest, listRequests } from "@/lib/skills/requests/list-requests";
import { requestSchema } from "@/lib/skills/requests/request";
import { withdrawRequest } from "@/lib/skills/requests/withdraw-request";

function settingsIn({ description, requires_review, approvers, groups }: Fields): Fields {
  return { description, requires_review, approvers, groups };
}

export const teamRoutes: Route[] = [
  verbRoute({
    method: "get",
    path: "/teams",
    summary: "List teams, with their members and what they own",
    verb: listTeams,
    returns: z.object({ items: z.array(teamSchema) }),
  }),
  verbRoute({
    method: "post",
    path: "/teams",
    summary: "Add a team",
    verb: createTeam,
    statuses: [201],
    returns: teamSchema,
  }),
  guardedRoute(
    verbRoute({
      method: "get",
      path: "/teams/{name}",
      summary: "Get a team",
      verb: getTeam,
      returns: teamSchema,
    }),
    settingsIn,
  ),
  guardedRoute(
    verbRoute({
      method: "patch",
      path: "/teams/{name}",
      summary: "Change a team's rules",
      verb: updateTeam,
      returns: teamSchema,
    }),
    settingsIn,
  ),
  verbRoute({
    method: "patch",
    path: "/teams/{name}/members",
    summary: "Add users to a team, or take them out",
    verb: changeMembers,
    returns: teamSchema,
  }),
  verbRoute({
    method: "delete",
    path: "/teams/{name}",
    summary: "Remove a team that owns nothing",
    verb: removeTeam,
    returns: z.object({ name: z.string() }),
  }),
  guardedRoute(
    verbRoute({
      method: "patch",
      path: "/tokens/{id}",
      summary: "Change an API token's teams",
      verb: changeToken,
      returns: tokenSchema,
    }),
    ({ teams }: Fields) => ({ teams }),
  ),
  guardedRoute(
    verbRoute({
      method: "patch",
      path: "/connections/{name}/access",
      summary: "Share a connection with other teams, or move it",
      verb: shareConnection,
      returns: ownershipSchema,
    }),
    (ownership: Fields) => ownership,
  ),
  verbRoute({
    method: "post",
    path: "/skills/{name}/grant-requests",
    summary: "Ask a skill's team to grant it to your agent",
    verb: askForGrant,
    statuses: [201],
    returns: requestSchema,
  }),
  verbRoute({
    method: "post",
    path: "/skills/{name}/publish-requests",
    summary: "Ask a second person to approve and publish a version",
    verb: askForReview,
    statuses: [201],
    returns: requestSchema,
  }),
  verbRoute({
    method: "get",
    path: "/requests",
    summary: "List requests for grants and reviews",
    verb: listRequests,
    returns: z.object({
      items: z.array(requestSchema),
      waiting: z.int(),
      next_cursor: z.string().nullable(),
    }),
  }),
  verbRoute({
    method: "get",
    path: "/requests/{id}",
    summary: "Get a request",
    verb: getRequest,
    returns: requestSchema,
  }),
  verbRoute({
    method: "post",
    path: "/requests/{id}/decision",
    summary: "Approve or decline a request",
    verb: decideRequest,
    returns: requestSchema,
  }),
  verbRoute({
    method: "delete",
    path: "/requests/{id}",
    summary: "Withdraw your request",
    verb: withdrawRequest,
    returns: requestSchema,
  }),
].map(rateLimited);
