import { createHash, randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import { type Received, startUpstream } from "./upstream";

type Grant = { user: string; client: string; scopes: string[]; resource: string | null; isOver?: boolean };

export const CLIENT = { client_id: "skillyard-app", client_secret: "the.client_secret-0123" };

function reply(response: ServerResponse, status: number, body: object, headers: object = {}): undefined {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

/**
 * An OAuth provider on loopback, with the service that it guards under `/api`, and under `/mcp` a way to `mcpUrl`.
 * It demands PKCE, rotates refresh tokens, and ends a grant whose refresh token comes twice.
 */
export async function startOauthProvider(mcpUrl?: string) {
  const codes = new Map<string, Grant & { challenge: string | null; redirectUri: string | null }>();
  const access = new Map<string, Grant>();
  const refresh = new Map<string, { grant: Grant; isUsed?: boolean }>();
  const clients = new Map([[CLIENT.client_id, CLIENT.client_secret]]);
  const state = {
    /** Every code and token that it has given out. */
    issued: [] as string[],
    /** The requests that the service let in. */
    served: [] as { user: string; method: string; url: string; session?: string }[],
    refreshes: 0,
    access,
    /** Laid over its metadata, and over the MCP server's. */
    metadata: {} as Record<string, unknown>,
    resourceMetadata: {} as Record<string, unknown>,
    /** Answers in its place, unless it gives undefined. */
    intercept: undefined as ((request: Received) => Promise<unknown> | unknown) | undefined,
    reshape: (tokens: Record<string, unknown>): object => tokens,
    endGrantsOf: (user: string) => {
      for (const grant of access.values()) grant.isOver ||= grant.user === user;
    },
  };
  const fresh = (kind: string): string => {
    state.issued.push(`${kind}-${randomUUID()}`);
    return state.issued.at(-1) as string;
  };

  function authorize(query: URLSearchParams, response: ServerResponse): undefined {
    const user = query.get("user");
    if (user === null) {
      const kept = [...query].map(([name, value]) => `<input type="hidden" name="${name}" value="${value}">`);
      response
        .writeHead(200, { "content-type": "text/html" })
        .end(
          `<title>Notes</title><form>${kept.join("")}<label>Account <input name="user"></label><button>Allow</button></form>`,
        );
      return;
    }
    const redirectUri = query.get("redirect_uri");
    const code = fresh("code");
    codes.set(code, {
      user,
      client: query.get("client_id") ?? "",
      scopes: (query.get("scope") ?? query.get("user_scope") ?? "").split(/[ ,]/),
      resource: query.get("resource"),
      challenge: query.get("code_challenge"),
      redirectUri,
    });
    const answer = { ...(user ? { code } : { error: "access_denied" }), state: query.get("state") ?? "" };
    const location = `${redirectUri}?${new URLSearchParams({ ...answer, iss: upstream.url })}`;
    response.writeHead(302, { location }).end();
  }

  function token({ body, headers }: Received, response: ServerResponse): object | undefined {
    const form = new URLSearchParams(body);
    const basic = headers.authorization && atob(headers.authorization.slice(6)).split(":");
    const [client, secret] = basic || [form.get("client_id"), form.get("client_secret")];
    if (clients.get(client ?? "") !== secret) return reply(response, 401, { error: "invalid_client" });
    let grant: Grant | undefined;
    if (form.get("grant_type") === "refresh_token") {
      state.refreshes++;
      const known = refresh.get(form.get("refresh_token") ?? "");
      if (known) Object.assign(known.grant, { isOver: known.grant.isOver || known.isUsed });
      if (known) known.isUsed = true;
      grant = known?.grant;
    } else {
      const known = codes.get(form.get("code") ?? "");
      codes.delete(form.get("code") ?? "");
      const challenge = createHash("sha256")
        .update(form.get("code_verifier") ?? "")
        .digest("base64url");
      if (known?.challenge === challenge && known.redirectUri === form.get("redirect_uri")) grant = known;
    }
    if (!grant || grant.isOver || grant.client !== client || grant.resource !== form.get("resource"))
      return reply(response, 400, { error: "invalid_grant", error_description: `Not ${form.get("code")}` });
    const [access_token, refresh_token] = [fresh("access"), fresh("refresh")];
    access.set(access_token, grant);
    refresh.set(refresh_token, { grant });
    return state.reshape({ access_token, refresh_token, token_type: "Bearer", expires_in: 3_600 });
  }

  async function serve(request: Received, response: ServerResponse): Promise<object | undefined> {
    const { method, url, headers, body } = request;
    const given = String(headers["x-api-key"] ?? headers.authorization ?? "");
    const grant = access.get(given.replace(/^Bearer /, ""));
    const challenge = (status: number, more: string): undefined =>
      reply(
        response,
        status,
        {},
        { "www-authenticate": `Bearer ${more}, resource_metadata="${upstream.url}/about"` },
      );
    if (!grant || grant.isOver) return challenge(401, 'scope="notes:read"');
    if ((url + body).includes("archive") && !grant.scopes.includes("notes:archive"))
      return challenge(403, 'error="insufficient_scope", scope="notes:archive"');
    state.served.push({ user: grant.user, method, url, session: headers["mcp-session-id"] as string });
    if (url.includes("busy")) return reply(response, 429, {});
    if (!url.startsWith("/mcp")) return { user: grant.user, given };
    const passed = Object.entries(headers).filter(([name]) => /^(mcp-|accept$|content-type)/.test(name));
    const answer = await fetch(mcpUrl ?? "", {
      method,
      headers: passed as [string, string][],
      body: body || undefined,
    });
    const back = [...answer.headers].filter(([name]) => /^(mcp-|content-type)/.test(name));
    response.writeHead(answer.status, Object.fromEntries(back)).end(await answer.text());
  }

  const upstream = await startUpstream(async (request, response): Promise<unknown> => {
    const instead = await state.intercept?.(request);
    if (typeof instead === "number") return reply(response, instead, {});
    if (instead) return instead;
    const { pathname, searchParams } = new URL(request.url, upstream.url);
    const { url } = upstream;
    switch (pathname) {
      case "/authorize":
        return authorize(searchParams, response);
      case "/token":
        return token(request, response);
      case "/revoke":
        Object.assign(refresh.get(new URLSearchParams(request.body).get("token") ?? "")?.grant ?? {}, {
          isOver: true,
        });
        return {};
      case "/register": {
        const [client_id, client_secret] = [randomUUID(), fresh("secret")];
        clients.set(client_id, client_secret);
        return { ...JSON.parse(request.body), client_id, client_secret };
      }
      case "/about":
        return { resource: `${url}/mcp`, authorization_servers: [url], ...state.resourceMetadata };
      case "/.well-known/oauth-authorization-server":
        return {
          issuer: url,
          authorization_endpoint: `${url}/authorize`,
          token_endpoint: `${url}/token`,
          registration_endpoint: `${url}/register`,
          revocation_endpoint: `${url}/revoke`,
          response_types_supported: ["code"],
          code_challenge_methods_supported: ["S256"],
          authorization_response_iss_parameter_supported: true,
          ...state.metadata,
        };
      default:
        return serve(request, response);
    }
  });

  const { url } = upstream;
  const auth = {
    type: "oauth_user",
    authorization_url: `${url}/authorize`,
    token_url: `${url}/token`,
    ...CLIENT,
  };
  return Object.assign(state, upstream, {
    /** An HTTP connection to the service. */
    settings: (more: object = {}) => ({
      type: "http",
      base_url: `${url}/api`,
      auth: { ...auth, scopes: ["notes:read"], ...more },
    }),
  });
}

export type OauthProvider = Awaited<ReturnType<typeof startOauthProvider>>;

export async function redirectOf(url: string | URL): Promise<URL> {
  const response = await fetch(url, { redirect: "manual" });
  const location = response.headers.get("location");
  if (!location) throw new Error(`${response.status} ${await response.text()}`);
  return new URL(location);
}

/** The callback's address, once `user` has agreed. An empty name declines. */
export function consent(link: string, user: string): Promise<URL> {
  return redirectOf(`${link}&user=${user}`);
}

/** The id that the browser brings to the agent's program. */
export async function comeBack(link: string, user: string): Promise<string> {
  return (await redirectOf(await consent(link, user))).searchParams.get("authorization") ?? "";
}
