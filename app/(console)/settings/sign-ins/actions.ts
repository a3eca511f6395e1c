"use server";

import { serverAction } from "@/app/_server/perform";
import { revokeSignIn } from "@/lib/access/clients/revoke-sign-in";

export const revokeSignInAction = serverAction(revokeSignIn);
