import { z } from "zod";
import type { OidcConfig } from "@/lib/platform/config";
import { type GroupsRead, groupsIn, type ProviderTokens, readGroups } from "./read-groups";

export const ASK_MS = 5_000;

/** What the provider gave at sign-in. An access token counts only `until` then, since some providers never revoke one. */
export type ProviderGrant = { refreshToken?: string; accessToken?: string; until: number };

const discoverySchema = z.object({
  token_endpoint: z.url(),
  userinfo_endpoint: z.url().optional(),
  scopes_supported: z.array(z.string()).default([]),
});

const tokensSchema = z.object({
  access_token: z.string().optional(),
  refresh_token: z.string().optional(),
  id_token: z.string().optional(),
  error: z.string().optional(),
});

export function discoveryUrl({ issuer }: OidcConfig): string {
  return `${issuer.replace(/\/+$/, "")}/.well-known/openid-configuration`;
}

export async function discover(
  oidc: OidcConfig,
  signal: AbortSignal = AbortSignal.timeout(ASK_MS),
): Promise<z.output<typeof discoverySchema>> {
  return discoverySchema.parse(await (await fetch(discoveryUrl(oidc), { signal })).json());
}

async function refresh(
  { clientId, clientSecret }: OidcConfig,
  endpoint: string,
  grant: ProviderGrant & { refreshToken: string },
  signal: AbortSignal,
): Promise<(ProviderTokens & { grant: ProviderGrant }) | "refused"> {
  const client = btoa(`${encodeURIComponent(clientId)}:${encodeURIComponent(clientSecret)}`);
  const response = await fetch(endpoint, {
    method: "POST",
    headers: { authorization: `Basic ${client}` },
    body: new URLSearchParams({ grant_type: "refresh_token", refresh_token: grant.refreshToken }),
    redirect: "error",
    signal,
  });
  const { access_token, refresh_token, id_token, error } = tokensSchema.parse(await response.json());
  if (error === "invalid_grant" || error === "access_denied") return "refused";
  if (!response.ok || !access_token) throw new Error(`It answered ${response.status}: ${error}`);
  return { access_token, id_token, grant: { ...grant, refreshToken: refresh_token ?? grant.refreshToken } };
}

/** Whether the provider still accepts the person: the grant to keep and their groups, or its refusal. It throws if the provider cannot say. */
export async function askProvider(
  oidc: OidcConfig,
  grant: ProviderGrant,
  now: Date,
  wantsGroups: boolean,
): Promise<{ grant: ProviderGrant; groups: GroupsRead } | "refused"> {
  const signal = AbortSignal.timeout(ASK_MS);
  const { refreshToken, accessToken, until } = grant;
  if (!refreshToken && now.getTime() >= until) return "refused";
  const { token_endpoint, userinfo_endpoint } = await discover(oidc, signal);
  if (refreshToken) {
    const fresh = await refresh(oidc, token_endpoint, { ...grant, refreshToken }, signal);
    if (fresh === "refused") return fresh;
    const groups = wantsGroups ? await readGroups(oidc, fresh, () => userinfo_endpoint) : undefined;
    return { grant: fresh.grant, groups };
  }
  if (!userinfo_endpoint) throw new Error("It gave no refresh token, and has no userinfo endpoint.");
  const headers = { authorization: `Bearer ${accessToken}` };
  const response = await fetch(userinfo_endpoint, { headers, redirect: "error", signal });
  const claims: unknown = await response.json().catch(() => undefined);
  if (response.status === 401 || response.status === 403) return "refused";
  if (!response.ok) throw new Error(`It answered ${response.status}.`);
  return { grant, groups: groupsIn(claims, oidc) };
}
