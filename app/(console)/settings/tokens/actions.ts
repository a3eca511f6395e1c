"use server";

import { serverAction } from "@/app/_server/perform";
import { createToken } from "@/lib/access/tokens/create-token";
import { revokeToken } from "@/lib/access/tokens/revoke-token";

export const createTokenAction = serverAction(createToken);
export const revokeTokenAction = serverAction(revokeToken);
