import type { TokenEndpointHandler } from "next-auth/providers/oauth";

type Exchange = NonNullable<TokenEndpointHandler["request"]>;
type Client = Parameters<Exchange>[0]["client"];

/** Only those that need the provider's private key: never `none`, or a secret that the client has too. */
const ASYMMETRIC = /^((RS|PS|ES)(256|384|512)|EdDSA)$/;

function algorithmOf(token: string | undefined): string {
  try {
    return String(JSON.parse(Buffer.from(token?.split(".")[0] ?? "", "base64url").toString()).alg);
  } catch {
    return "";
  }
}

/** A client expects one algorithm, and a provider does not say beforehand which of its own it will sign with. */
export const exchangeCode: Exchange = async ({ client, provider, params, checks }) => {
  // A code works once, so both clients check the same answer.
  let granted: ReturnType<Client["grant"]> | undefined;
  const grant = client.grant.bind(client);
  const verifyWith = async (verifier: Client): Promise<Awaited<ReturnType<Exchange>>> => {
    verifier.grant = (...given: Parameters<Client["grant"]>): ReturnType<Client["grant"]> => {
      granted ??= grant(...given);
      return granted;
    };
    return { tokens: await verifier.callback(provider.callbackUrl, params, checks) };
  };
  try {
    return await verifyWith(client);
  } catch (error) {
    const algorithm = algorithmOf((await granted)?.id_token);
    if (algorithm === client.metadata.id_token_signed_response_alg || !ASYMMETRIC.test(algorithm))
      throw error;
    const other = new client.issuer.Client({ ...client.metadata, id_token_signed_response_alg: algorithm });
    // next-auth sets its tolerance for clocks under a symbol.
    for (const setting of Object.getOwnPropertySymbols(client))
      Reflect.set(other, setting, Reflect.get(client, setting));
    return verifyWith(other);
  }
};
