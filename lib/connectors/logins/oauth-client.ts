import * as oauth from "openid-client";
import { PRESETS } from "@/lib/connectors/auth/presets";
import { basicClient, type UserOauth } from "@/lib/connectors/auth/settings";
import type { HttpAnswer } from "@/lib/connectors/http/exchange";
import { HIDDEN } from "@/lib/connectors/kind";
import { withDeadline } from "@/lib/platform/deadline";
import { Failure } from "@/lib/platform/failure";
import { isJsonObject, type JsonObject } from "@/lib/platform/json";
import { inWords, say } from "@/lib/platform/message";
import { scrubberFor } from "@/lib/platform/scrub";
import { shorten } from "@/lib/platform/shorten";
import type { Provider } from "./provider";
import type { ProviderLines } from "./provider-lines";

export const PROVIDER_MS = 15_000;

export type Issued = { accessToken: string; refreshToken?: string; lifeSeconds?: number; provider: Provider };

/** The provider's own word that it will not. `error` is OAuth's code for why. */
export type Declined = { error: string; said: string };

type ClientAuth = NonNullable<Provider["clientAuth"]>;

function clientAuthBy(way: ClientAuth, secret: string): oauth.ClientAuth {
  if (way !== "basic") return way === "body" ? oauth.ClientSecretPost(secret) : oauth.None();
  // The library's own escapes "-", "_" and ".", which many providers do not undo.
  return (_server, { client_id }, _body, headers) =>
    headers.set("authorization", `Basic ${basicClient(client_id, secret)}`);
}

function fieldsOf({ body }: HttpAnswer): JsonObject {
  if (typeof body === "string") return Object.fromEntries(new URLSearchParams(body));
  if (!isJsonObject(body)) return {};
  // Slack puts a user's token beside a bot's.
  return isJsonObject(body.authed_user) && body.authed_user.access_token ? body.authed_user : body;
}

/**
 * A token answer as the standard has it. GitHub and Slack refuse with status 200, and Slack calls its tokens "user".
 * An ID token is left out, since nothing here rests on who the provider says that the user is.
 */
function conforming(answer: HttpAnswer): Response {
  const { access_token, refresh_token, expires_in, error, error_description } = fieldsOf(answer);
  if (answer.status >= 300 || typeof access_token !== "string" || !/^[!-~]{1,16000}$/.test(access_token)) {
    const given = typeof error === "string" && error ? error : `status ${answer.status}`;
    return Response.json({ error: given, error_description }, { status: 400 });
  }
  return Response.json({
    access_token,
    token_type: "bearer",
    refresh_token: (typeof refresh_token === "string" && refresh_token) || undefined,
    expires_in: Number(expires_in) > 0 ? Number(expires_in) : undefined,
  });
}

/** Skillyard as one provider's OAuth client. No request is tied to a call: a token that is issued must be kept. */
export class OauthClient {
  readonly #lines: ProviderLines;
  readonly #provider: Provider;
  readonly #label: string;
  readonly #secret: string;
  readonly #ways: ClientAuth[];

  constructor(lines: ProviderLines, connection: string, auth: UserOauth, provider: Provider) {
    this.#lines = lines;
    this.#provider = provider;
    this.#label = inWords("subject.provider", { name: connection });
    this.#secret = (provider.registered ? provider.registered.secret : auth.client_secret) ?? "";
    const way = (provider.registered ? undefined : auth.client_auth) ?? provider.clientAuth;
    const usable = way === "none" && !provider.registered ? undefined : way;
    this.#ways = this.#secret ? (usable ? [usable] : ["basic", "body"]) : ["none"];
  }

  async link(
    redirectUri: string,
    scopes: string[],
  ): Promise<{ url: string; state: string; verifier: string }> {
    const { preset: name, resource, offersOfflineAccess } = this.#provider;
    const preset = name && PRESETS[name];
    const { param, separator } = preset?.scopesIn ?? { param: "scope", separator: " " };
    // Alone, it would take the place of the provider's default scopes.
    const lasting = scopes.length > 0 && offersOfflineAccess ? ["offline_access"] : (preset?.scopes ?? []);
    const scope = [...new Set([...scopes, ...lasting])].join(separator);
    const [state, verifier] = [oauth.randomState(), oauth.randomPKCECodeVerifier()];
    const url = oauth.buildAuthorizationUrl(this.#configure("none"), {
      ...preset?.params,
      redirect_uri: redirectUri,
      ...(scope && { [param]: scope }),
      ...(resource && { resource }),
      state,
      code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
    });
    return { url: url.href, state, verifier };
  }

  /** The callback has checked the state and the issuer. */
  redeem(redirectUri: string, code: string, verifier: string): Promise<Issued | Declined> {
    const callback = new URL(`${redirectUri}?${new URLSearchParams({ code })}`);
    return this.#grant([code, verifier], (config, extra) =>
      oauth.authorizationCodeGrant(config, callback, { pkceCodeVerifier: verifier }, extra),
    );
  }

  refresh(refreshToken: string): Promise<Issued | Declined> {
    return this.#grant([refreshToken], (config, extra) =>
      oauth.refreshTokenGrant(config, refreshToken, extra),
    );
  }

  /** False if the provider cannot be told, or did not agree. */
  async revoke(token: string): Promise<boolean> {
    if (!this.#provider.revocationUrl) return false;
    const config = this.#configure(this.#ways[0] ?? "none", ({ status }) => new Response(null, { status }));
    return oauth.tokenRevocation(config, token).then(
      () => true,
      () => false,
    );
  }

  async #grant(
    secrets: string[],
    ask: (config: oauth.Configuration, extra: Record<string, string>) => Promise<oauth.TokenEndpointResponse>,
    [way = "none", ...others] = this.#ways,
  ): Promise<Issued | Declined> {
    const { resource } = this.#provider;
    try {
      const issued = await ask(this.#configure(way), resource ? { resource } : {});
      return {
        accessToken: issued.access_token,
        refreshToken: issued.refresh_token,
        lifeSeconds: issued.expires_in,
        provider: { ...this.#provider, clientAuth: way },
      };
    } catch (thrown) {
      // The library's errors hold whole answers, so none of them goes any further.
      if (thrown instanceof Error && thrown.cause instanceof Failure) throw thrown.cause;
      const { error = "no token", error_description: more } =
        thrown instanceof oauth.ResponseBodyError ? thrown : ({} as Record<string, undefined>);
      if (others.length > 0 && error !== "invalid_grant") return this.#grant(secrets, ask, others);
      const basic = basicClient(this.#provider.clientId, this.#secret);
      const scrub = scrubberFor([...secrets, this.#secret, basic], HIDDEN);
      return { error, said: shorten(scrub(typeof more === "string" ? `${error}: ${more}` : error), 300) };
    }
  }

  #configure(way: ClientAuth, read = conforming): oauth.Configuration {
    const { issuer, authorizationUrl, tokenUrl, revocationUrl, clientId, reach } = this.#provider;
    const server = {
      issuer: issuer ?? new URL(authorizationUrl).origin,
      authorization_endpoint: authorizationUrl,
      token_endpoint: tokenUrl,
      revocation_endpoint: revocationUrl,
    };
    const config = new oauth.Configuration(server, clientId, {}, clientAuthBy(way, this.#secret));
    // An admin chose a plain address, for the provider or for the server that named it.
    oauth.allowInsecureRequests(config);
    const label = this.#label;
    const whyLate = (ms: number): ReturnType<typeof say> => say("timeout.provider", { label, ms });
    config[oauth.customFetch] = async (url, init) => {
      const answer = await withDeadline({ ms: PROVIDER_MS, whyLate }, (signal) =>
        this.#lines.send(url, init, { reach, label, signal }),
      ).catch((failure: Failure) => {
        throw new Failure("upstream", failure, { transient: failure.transient, unchanged: true });
      });
      const { status } = answer;
      if (status < 500 && status !== 429 && status !== 408) return read(answer);
      throw new Failure("upstream", "login.provider_away", {
        label,
        status,
        transient: true,
        unchanged: true,
      });
    };
    return config;
  }
}
