import type { FetchLike } from "@modelcontextprotocol/client";
import { Pool } from "undici";
import { type Authoriser, openAuthoriser } from "@/lib/connectors/auth/open-authoriser";
import type { OpenClient, Progress, SendContext } from "@/lib/connectors/connector";
import { failOnNoSuccess, NO_CLIENT_TIMEOUTS } from "@/lib/connectors/http/exchange";
import { addToQuery } from "@/lib/connectors/http/write-query";
import { refuseSecretsInFiles } from "@/lib/connectors/scrub-file";
import { Failure } from "@/lib/platform/failure";
import type { Json, JsonObject } from "@/lib/platform/json";
import { inWords } from "@/lib/platform/message";
import type { Scrub } from "@/lib/platform/scrub";
import { mcpAction } from "@/lib/skills/actions/mcp";
import type { SkillKind } from "@/lib/skills/document";
import { readParams } from "@/lib/skills/steps/read-params";
import { destructiveTools } from "./destructive-tools";
import { explainMcpError } from "./explain-mcp-error";
import { fetchOffer, type OfferRequest, offerRequest } from "./fetch-offer";
import { listOffers } from "./list-offers";
import { readResult } from "./read-result";
import { SessionPool } from "./session-pool";
import { type McpSettings, mcpKind } from "./settings";

const paramsSchema = mcpAction.schema
  .pick({ tool: true, arguments: true, business_errors: true })
  .required({ tool: true });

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
    return authoriser.send(
      init.signal ?? new AbortController().signal,
      attempt,
      ({ status }) => status === 401,
    );
  };
}

function scrubbing(tell: (progress: Progress) => void, scrub: Scrub): (progress: Progress) => void {
  return ({ progress, total, message }) => tell({ progress, total, message: message && scrub(message) });
}

export const openMcp: OpenClient<McpSettings> = (settings, { name, platform }) => {
  const url = new URL(settings.url);
  addToQuery(url, Object.entries(settings.query));
  const dispatcher = new Pool(url.origin, NO_CLIENT_TIMEOUTS);
  const label = inWords("subject.mcp_server", { name });
  const authoriser = openAuthoriser(settings.auth, {
    name,
    secrets: mcpKind.secrets(settings),
    now: platform.now,
    // An audience that the operator gave already says whom the token is for.
    resource:
      settings.auth && "audience" in settings.auth && settings.auth.audience ? undefined : settings.url,
  });
  const voice = { label, scrub: authoriser.scrub };
  const sessions = new SessionPool(
    { url, dispatcher, label, signed: (fetch) => signedFetch(fetch, settings, authoriser) },
    (error, wasSent) => explainMcpError(error, wasSent, voice),
  );
  const allOffers = (signal: AbortSignal, kind?: SkillKind): Promise<Json[]> =>
    sessions.use((client, options) => listOffers(client, options, label, kind), signal);
  const isDestructive = destructiveTools(allOffers, platform.now);
  const fetching =
    ({ method, params }: OfferRequest) =>
    async ({ signal, traceparent, onProgress }: SendContext): Promise<JsonObject> => {
      const request = { method, params: { ...params, ...(traceparent && { _meta: { traceparent } }) } };
      const onprogress = onProgress && scrubbing(onProgress, voice.scrub);
      const fetched = await sessions.use(
        (client, options) => fetchOffer(client, { ...options, onprogress }, request, voice),
        signal,
      );
      if (fetched instanceof Failure) throw fetched;
      refuseSecretsInFiles(fetched, voice.scrub);
      return fetched;
    };

  return {
    destroys: async (params, signal) =>
      !offerRequest(params) && isDestructive(readParams(paramsSchema, params, "mcp").tool, signal),
    prepare: (params) => {
      const request = offerRequest(params);
      if (request) return fetching(request);
      const { tool, arguments: given } = readParams(paramsSchema, params, "mcp");
      return async ({ signal, noteBlocks, traceparent, onProgress }) => {
        const onprogress = onProgress && scrubbing(onProgress, voice.scrub);
        const call = { name: tool, arguments: given ?? {}, ...(traceparent && { _meta: { traceparent } }) };
        const output = readResult(
          await sessions.use((client, options) => client.callTool(call, { ...options, onprogress }), signal),
          tool,
          voice,
          noteBlocks,
        );
        failOnNoSuccess(output, params, label, voice.scrub);
        return output;
      };
    },
    test: (signal) =>
      sessions.use(async (client, options) => {
        const { length } = await listOffers(client, options, label);
        return `It answered, and lists ${length} ${length === 1 ? "tool" : "tools"}.`;
      }, signal),
    listOffers: allOffers,
    complete: (params, signal) =>
      sessions.use(async (client, options) => {
        if (!client.getServerCapabilities()?.completions) return { values: [] };
        return (await client.complete(params, options)).completion;
      }, signal),
    scrub: authoriser.scrub,
    close: async () => {
      await sessions.close();
      await Promise.all([dispatcher.destroy(), authoriser.close()]);
    },
  };
};
