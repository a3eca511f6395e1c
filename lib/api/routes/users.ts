import { z } from "zod";
import { addUser } from "@/lib/access/users/add-user";
import { changeUser } from "@/lib/access/users/change-user";
import { listUsers } from "@/lib/access/users/list-users";
import { removeUser } from "@/lib/access/users/remove-user";
import { resetPassword } from "@/lib/access/users/reset-password";
import { userSchema } from "@/lib/access/users/user";
import { guardedRoute } from "@/lib/api/guarded-route";
import { type Route, verbRoute } from "@/lib/api/route";
import type { Fields } from "@/lib/platform/guard-fields";

export const userRoutes: Route[] = [
  verbRoute({
    method: "get",
    path: "/users",
    summary: "List the console's users",
    verb: listUsers,
    returns: z.object({ items: z.array(userSchema) }),
  }),
  verbRoute({
    method: "post",
    path: "/users",
    summary: "Add a user",
    verb: addUser,
    statuses: [201],
    returns: userSchema,
  }),
  guardedRoute(
    verbRoute({
      method: "patch",
      path: "/users/{id}",
      summary: "Change a user's role or teams",
      verb: changeUser,
      returns: userSchema,
    }),
    ({ role, teams }: Fields) => ({ role, teams }),
  ),
  verbRoute({
    method: "put",
    path: "/users/{id}/password",
    summary: "Reset a user's password, and end their sessions",
    verb: resetPassword,
    returns: userSchema,
  }),
  verbRoute({
    method: "delete",
    path: "/users/{id}",
    summary: "Remove a user",
    verb: removeUser,
    returns: userSchema,
  }),
];
