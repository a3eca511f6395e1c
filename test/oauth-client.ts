import { Client, StreamableHTTPClientTransport, UnauthorizedError } from "@modelcontextprotocol/client";

/** The official client, knowing only `url`. `browse` takes a person from its address to the one that they come back at. */
export async function signInWithOfficialClient(
  url: string,
  browse: (address: URL) => Promise<string>,
  { redirectUrl = "http://127.0.0.1:1/callback", clientMetadataUrl = undefined, isLegacy = false } = {},
) {
  const kept = {};
  const keeps = (name) => (value) => {
    kept[name] = value;
  };
  const authProvider = {
    redirectUrl,
    clientMetadataUrl,
    clientMetadata: {
      client_name: "Desk Assistant",
      redirect_uris: [redirectUrl],
      grant_types: ["authorization_code", "refresh_token"],
      token_endpoint_auth_method: "none",
    },
    state: () => "the-state",
    clientInformation: () => kept.client,
    saveClientInformation: keeps("client"),
    tokens: () => kept.tokens,
    saveTokens: keeps("tokens"),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: keeps("verifier"),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: keeps("discovery"),
    redirectToAuthorization: keeps("address"),
    invalidateCredentials: () => keeps("tokens")(undefined),
  };
  const newTransport = () => new StreamableHTTPClientTransport(new URL(url), { authProvider });
  const newClient = () =>
    new Client({ name: "test", version: "1.0.0" }, isLegacy ? {} : { versionNegotiation: { mode: "auto" } });

  const first = newTransport();
  const refusal = await newClient()
    .connect(first)
    .catch((error) => error);
  if (!(refusal instanceof UnauthorizedError)) throw refusal ?? new Error("It got in without signing in.");
  await first.finishAuth(new URL(await browse(kept.address)).searchParams);
  const client = newClient();
  await client.connect(newTransport());
  return { client, kept };
}
