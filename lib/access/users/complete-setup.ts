import { z } from "zod";
import { systemActor } from "@/lib/access/actor";
import { commitChange } from "@/lib/access/commit-change";
import type { Transaction } from "@/lib/platform/database/db";
import { say } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { parseInput, Refusal } from "@/lib/platform/refusal";
import { plainText } from "@/lib/platform/text";
import { insertUser } from "./insert-user";
import { hashPassword, newPasswordSchema } from "./passwords";
import { dropSetupLinks, setupState } from "./setup-links";
import { emailSchema, type User } from "./user";

const setupSchema = z.object({
  token: z.string().max(200),
  name: plainText(100).optional(),
  email: emailSchema,
  password: newPasswordSchema,
});

export type SetupInput = z.input<typeof setupSchema>;

export const SETUP_REFUSALS = {
  done: say("setup.done"),
  wrong_link: say("setup.wrong_link"),
};

async function demandOpenLink(tx: Transaction, token: string): Promise<void> {
  const state = await setupState(tx, token);
  if (state !== "open") throw new Refusal(403, SETUP_REFUSALS[state]);
}

/** Not a verb: there is no actor yet, and the link is the permission. */
export async function completeSetup(platform: Platform, input: SetupInput): Promise<User> {
  const { token, password, ...user } = parseInput(setupSchema, input);
  // Checked twice: here so that a stranger cannot make the server hash, and below to settle a race.
  await demandOpenLink(platform.db, token);
  const passwordHash = await hashPassword(password);
  return commitChange(platform, systemActor("set-up link"), "access", async (change) => {
    await demandOpenLink(change.tx, token);
    await dropSetupLinks(change.tx);
    return insertUser(change, { ...user, role: "admin", passwordHash });
  });
}
