"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import { createToken } from "@/lib/access/tokens/create-token";
import { revokeToken } from "@/lib/access/tokens/revoke-token";
import type { InputOf } from "@/lib/access/verb";

export async function createTokenAction(input: InputOf<typeof createToken>): ResultOf<typeof createToken> {
  return perform(createToken, input);
}

export async function revokeTokenAction(input: InputOf<typeof revokeToken>): ResultOf<typeof revokeToken> {
  return perform(revokeToken, input);
}
