"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import { changeOwnPassword } from "@/lib/access/users/change-own-password";
import type { InputOf } from "@/lib/access/verb";

export async function changeOwnPasswordAction(
  input: InputOf<typeof changeOwnPassword>,
): ResultOf<typeof changeOwnPassword> {
  return perform(changeOwnPassword, input);
}
