import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { emailSchema } from "@/lib/access/users/user";
import { verb } from "@/lib/access/verb";
import { sayAt } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { invalidInput } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";
import { readTeam, type Team } from "./list-teams";
import { requireTeam } from "./team";

const emails = z.array(emailSchema).max(1_000).default([]);

/** All of it or none. It edits each user's teams as they stand, so two admins' changes never undo each other. */
export const changeMembers = verb({
  access: "teams:manage",
  input: z.strictObject({ name: nameSchema, add: emails, remove: emails }),
  run: (platform: Platform, actor, { name, add, remove }): Promise<Team> =>
    commitChange(platform, actor, "access", async ({ tx, audit }) => {
      await requireTeam(tx, name);
      const users = await tx.user.findMany({ where: { email: { in: [...add, ...remove] } } });
      const problems = add.flatMap((email, at) =>
        users.some((user) => user.email === email) ? [] : sayAt(`add.${at}`, "team.no_such_user", { email }),
      );
      if (problems.length > 0) throw invalidInput(problems);
      for (const { id, email, teams: before } of users) {
        const joins = add.includes(email);
        if (joins === before.includes(name)) continue;
        const teams = joins ? [...before, name] : before.filter((team) => team !== name);
        await tx.user.update({ where: { id }, data: { teams } });
        audit({ action: "user.teams_changed", subject: email, before: { teams: before }, after: { teams } });
      }
      return readTeam(tx, name);
    }),
});
