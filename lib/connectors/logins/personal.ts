import { createHash } from "node:crypto";
import { endpointsOf } from "@/lib/connectors/auth/presets";
import { isPersonalAuth, type PersonalAuth } from "@/lib/connectors/auth/settings";
import type { ConnectionSettings } from "@/lib/connectors/kinds";

/** A connection that each user reaches with a login of their own. */
export type Personal = {
  name: string;
  settings: Extract<ConnectionSettings, { type: "http" | "mcp" }>;
  auth: PersonalAuth;
  /** Stands for where a login goes and who issued it. One that was made on another basis is never used. */
  basis: string;
};

const known = new WeakMap<ConnectionSettings, string>();

function basisOf(settings: Personal["settings"], auth: PersonalAuth): string {
  const address = settings.type === "http" ? new URL(settings.base_url).origin : settings.url;
  const client = auth.type === "oauth_user" && [endpointsOf(auth), auth.client_id];
  return createHash("sha256")
    .update(JSON.stringify([address, auth.type, client]))
    .digest("base64url");
}

export function asPersonal(name: string, settings: ConnectionSettings | undefined): Personal | undefined {
  if (!settings || !("auth" in settings) || !isPersonalAuth(settings.auth)) return undefined;
  const basis = known.get(settings) ?? basisOf(settings, settings.auth);
  known.set(settings, basis);
  return { name, settings, auth: settings.auth, basis };
}
