import { decodeJwt } from "jose";
import type { OidcConfig } from "@/lib/platform/config";
import { isJsonObject } from "@/lib/platform/json";
import { storable } from "@/lib/platform/text";

const USERINFO_MS = 3_000;

export type ProviderTokens = { access_token?: string; id_token?: string };

/** `unread` while the provider cannot be asked, and undefined if it has no way to say. */
export type GroupsRead = string[] | "unread" | undefined;

export function groupsIn(claims: unknown, { groupsClaim }: OidcConfig): string[] | undefined {
  const groups = isJsonObject(claims) ? claims[groupsClaim] : undefined;
  if (groups === undefined || groups === null) return undefined;
  return [groups].flat().flatMap((group) => (typeof group === "string" ? storable(group) : []));
}

async function userinfo(endpoint: string | undefined, token: string | undefined): Promise<unknown> {
  if (!endpoint) return undefined;
  const headers = { authorization: `Bearer ${token}` };
  const response = await fetch(endpoint, {
    headers,
    redirect: "error",
    signal: AbortSignal.timeout(USERINFO_MS),
  });
  if (response.status >= 500 || response.status === 429) throw new Error(`It answered ${response.status}.`);
  return response.json().catch(() => undefined);
}

/** The tokens came straight from the provider's token endpoint, so the ID token's signature adds nothing. */
export async function readGroups(
  oidc: OidcConfig,
  { id_token, access_token }: ProviderTokens,
  findUserinfo: () => Promise<string | undefined> | string | undefined,
): Promise<GroupsRead> {
  try {
    const groups =
      groupsIn(id_token && decodeJwt(id_token), oidc) ??
      groupsIn(await userinfo(await findUserinfo(), access_token), oidc);
    // Many providers leave the claim out for someone who is in no group.
    return groups ?? (id_token ? [] : undefined);
  } catch {
    return "unread";
  }
}
