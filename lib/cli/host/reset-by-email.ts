import { systemActor } from "@/lib/access/actor";
import { listUsers } from "@/lib/access/users/list-users";
import { resetPassword } from "@/lib/access/users/reset-password";
import type { User } from "@/lib/access/users/user";
import type { Platform } from "@/lib/platform/platform";
import { findUser } from "./find-user";

export type Reset = { email: string; password: string };

const ACTOR = systemActor("skillyard reset-password");

export async function resetByEmail(platform: Platform, { email, password }: Reset): Promise<User> {
  const { items } = await listUsers(platform, ACTOR, {});
  return resetPassword(platform, ACTOR, { id: findUser(items, email).id, password });
}
