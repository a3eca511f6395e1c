"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import { addUser } from "@/lib/access/users/add-user";
import { changeRole } from "@/lib/access/users/change-role";
import { removeUser } from "@/lib/access/users/remove-user";
import { resetPassword } from "@/lib/access/users/reset-password";
import type { InputOf } from "@/lib/access/verb";

export async function addUserAction(input: InputOf<typeof addUser>): ResultOf<typeof addUser> {
  return perform(addUser, input);
}

export async function changeRoleAction(input: InputOf<typeof changeRole>): ResultOf<typeof changeRole> {
  return perform(changeRole, input);
}

export async function resetPasswordAction(
  input: InputOf<typeof resetPassword>,
): ResultOf<typeof resetPassword> {
  return perform(resetPassword, input);
}

export async function removeUserAction(input: InputOf<typeof removeUser>): ResultOf<typeof removeUser> {
  return perform(removeUser, input);
}
