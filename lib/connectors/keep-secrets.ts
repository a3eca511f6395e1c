import { sayAt } from "@/lib/platform/message";
import { invalidInput } from "@/lib/platform/refusal";
import { endpointsOf } from "./auth/presets";
import type { Auth } from "./auth/settings";
import { type ConnectionSettings, HIDDEN, hiddenFields, kindOf } from "./kinds";
import { runsOtherCode } from "./mcp/command/secrets";
import { isCommand } from "./mcp/settings";

function hostOf(settings: ConnectionSettings): string {
  const address = kindOf(settings).address(settings);
  if (!URL.canParse(address)) return `${settings.type} ${address}`;
  // The scheme counts too, or a secret stored for https could be sent in the clear.
  const { origin, host } = new URL(address);
  return `${settings.type} ${origin === "null" ? host : origin}`;
}

function authOf(settings: ConnectionSettings): Auth | undefined {
  return "auth" in settings ? settings.auth : undefined;
}

function tokenHostOf(settings: ConnectionSettings): string | undefined {
  const auth = authOf(settings);
  if (auth?.type === "oauth_user") {
    const addresses = [endpointsOf(auth).token_url, auth.revocation_url];
    const origins = new Set(addresses.flatMap((address) => (address ? new URL(address).origin : [])));
    // With none, it is whatever provider the server at this address names.
    return [...origins].join(" ") || `discovered ${kindOf(settings).address(settings)}`;
  }
  return auth?.type === "oauth_client_credentials" ? new URL(auth.token_url).origin : undefined;
}

/** Puts the stored secret back wherever `given` holds the placeholder. */
export function keepSecrets(
  given: ConnectionSettings,
  stored: ConnectionSettings | undefined,
): ConnectionSettings {
  const auth = authOf(given);
  if (auth?.type === "basic" && auth.username === HIDDEN && auth.password !== "") {
    throw invalidInput([sayAt("auth.username", "secret.needs_user")]);
  }
  const kept = stored && hiddenFields(stored);
  return kindOf(given).mapHidden(given, (value, path) => {
    if (value !== HIDDEN) return value;
    const secret = kept?.get(path);
    if (secret === undefined || !stored) throw invalidInput([sayAt(path, "secret.not_stored")]);
    // Otherwise anyone who may edit it could have the secret sent to a server of their own.
    if (isCommand(given)) {
      if (isCommand(stored) && !runsOtherCode(given, stored)) return secret;
      throw invalidInput([sayAt(path, "secret.command_changed")]);
    }
    if (hostOf(given) !== hostOf(stored)) {
      throw invalidInput([sayAt(path, "secret.host_changed")]);
    }
    if (path.startsWith("auth.") && tokenHostOf(given) !== tokenHostOf(stored)) {
      throw invalidInput([sayAt(path, "secret.token_host_changed")]);
    }
    return secret;
  });
}
