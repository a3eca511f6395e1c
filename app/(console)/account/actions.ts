"use server";

import { serverAction } from "@/app/_server/perform";
import { revokeOwnSignIn } from "@/lib/access/clients/revoke-sign-in";
import { changeOwnPassword } from "@/lib/access/users/change-own-password";

export const changeOwnPasswordAction = serverAction(changeOwnPassword);
export const revokeOwnSignInAction = serverAction(revokeOwnSignIn);
