import type { User } from "@/lib/access/users/user";
import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";

export function findUser(users: User[], email: string): User {
  const user = users.find((each) => each.email === email.trim().toLowerCase());
  if (user) return user;
  const admins = users.filter(({ role }) => role === "admin").map((each) => each.email);
  const next =
    admins.length > 0
      ? `The admins are: ${admins.join(", ")}.`
      : "There are no users yet: each start prints a link that makes the first.";
  throw new CommandError(EXIT.failed, `No user has the email ${email}. ${next}`);
}
