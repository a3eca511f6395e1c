import type { FetchLike } from "@modelcontextprotocol/client";
import { Pool } from "undici";
import type { Authoriser } from "@/lib/connectors/auth/authoriser";
import { openAuthoriser } from "@/lib/connectors/auth/open-authoriser";
import { NO_CLIENT_TIMEOUTS } from "@/lib/connectors/http/exchange";
import { addToQuery } from "@/lib/connectors/http/write-query";
import { explainMcpError } from "./explain-mcp-error";
import type { Link } from "./link";
import { SessionPool } from "./session-pool";
import { type McpSettings, mcpKind } from "./settings";

function signedFetch(fetch: FetchLike, { headers }: McpSettings, authoriser: Authoriser): FetchLike {
  return async (url, init = {}) => {
    let last: Response | undefined;
    const attempt = async (login: Record<string, string>): Promise<Response> => {
      // An answer that nobody reads would hold its socket.
      await last?.body?.cancel();
      // The protocol's own headers win over the connection's.
      const all = new Headers({ ...headers, ...login });
      for (const [name, value] of new Headers(init.headers)) all.set(name, value);
      last = await fetch(url, { ...init, headers: all });
      return last;
    };
    return authoriser
      .send(init.signal ?? new AbortController().signal, attempt, ({ status, headers }) => ({
        isRefused: status === 401,
        challenge: status === 403 ? headers.get("www-authenticate") : undefined,
      }))
      .catch(async (error: unknown) => {
        await last?.body?.cancel().catch(() => {});
        throw error;
      });
  };
}

export function linkOverHttp(
  settings: McpSettings,
  name: string,
  label: string,
  now: () => Date,
  own?: Authoriser,
): Link {
  const url = new URL(settings.url ?? "");
  addToQuery(url, Object.entries(settings.query));
  const dispatcher = new Pool(url.origin, NO_CLIENT_TIMEOUTS);
  const authoriser =
    own ??
    openAuthoriser(settings.auth, {
      name,
      secrets: mcpKind.secrets(settings),
      now,
      // An audience that the operator gave already says whom the token is for.
      resource:
        settings.auth && "audience" in settings.auth && settings.auth.audience ? undefined : settings.url,
    });
  const voice = { label, scrub: authoriser.scrub };
  const sessions = new SessionPool(
    { url, dispatcher, label, signed: (fetch) => signedFetch(fetch, settings, authoriser) },
    (error, wasSent) => explainMcpError(error, wasSent, voice),
  );
  return {
    scrub: authoriser.scrub,
    use: (work, signal) => sessions.use(work, signal),
    close: async () => {
      await sessions.close();
      await Promise.all([dispatcher.destroy(), authoriser.close()]);
    },
  };
}
