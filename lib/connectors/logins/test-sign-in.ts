import type { McpSettings } from "@/lib/connectors/mcp/settings";
import type { ConnectorServices } from "@/lib/connectors/services";
import { inWords } from "@/lib/platform/message";
import { discoverProvider } from "./discover-provider";
import type { Personal } from "./personal";
import { givenProvider, redirectUriOf } from "./provider";

/** The test of a connection that its tester has no login for. It registers and stores nothing. */
export async function testSignIn(
  { config, connections }: ConnectorServices,
  personal: Personal,
  signal: AbortSignal,
): Promise<string> {
  const { name, auth, settings } = personal;
  if (auth.type === "user_key") return inWords("login.tested_key");
  const given = givenProvider(personal, auth);
  const { authorizationUrl } =
    given ?? (await discoverProvider(connections.logins.lines, name, settings as McpSettings, signal)).server;
  return inWords("login.tested", {
    isGiven: given !== undefined,
    host: new URL(authorizationUrl).host,
    redirectUri: redirectUriOf(config, name),
  });
}
