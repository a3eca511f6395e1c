import { STATUS_CODES } from "node:http";
import { noop } from "es-toolkit";
import { Pool } from "undici";
import { openAuthoriser } from "@/lib/connectors/auth/open-authoriser";
import type { OpenLink, Sending } from "@/lib/connectors/connector";
import { Failure } from "@/lib/platform/failure";
import { buildRequest, type HttpParams, type HttpRequest, readHttpParams, withUpload } from "./build-request";
import {
  exchange,
  failOnBusinessStatus,
  failOnErrorStatus,
  type HttpAnswer,
  NO_CLIENT_TIMEOUTS,
} from "./exchange";
import { type HttpSettings, httpKind } from "./settings";

export const openHttp: OpenLink<HttpSettings> = (settings, { name, platform }) => {
  const base = new URL(settings.base_url);
  const basePath = base.pathname.replace(/\/+$/, "");
  const dispatcher = new Pool(base.origin, NO_CLIENT_TIMEOUTS);
  const label = `The service "${name}"`;
  const authoriser = openAuthoriser(settings.auth, {
    name,
    secrets: httpKind.secrets(settings),
    now: platform.now,
  });
  const { scrub } = authoriser;

  const requestFor = (params: HttpParams): HttpRequest => {
    const path = params.path ?? "";
    const separator = path === "" || /^[/?]/.test(path) ? "" : "/";
    const text = params.url ?? (path ? base.origin + basePath + separator + path : base.href);
    const url = URL.parse(text);
    if (url?.origin !== base.origin || !`${url.pathname}/`.startsWith(`${basePath}/`)) {
      throw new Failure("denied", `The request leads outside the address of the connection "${name}".`);
    }
    const request = buildRequest(params, url);
    for (const [key, value] of Object.entries(settings.query)) url.searchParams.set(key, value);
    for (const [key, value] of Object.entries(settings.headers)) request.headers[key.toLowerCase()] = value;
    return request;
  };

  const checkRedirect = (url: URL): void => {
    if (url.origin !== base.origin) {
      throw new Failure("upstream", `${label} redirected to another host, where its secrets may not go.`);
    }
  };

  const send = (
    request: HttpRequest,
    { effect, signal, noteTaken }: Pick<Sending, "effect" | "signal" | "noteTaken">,
  ): Promise<HttpAnswer> => {
    let mayRepeat = true;
    const onRedirect = (url: URL): void => {
      // A write that was redirected may have been carried out, whatever the next address then says.
      noteTaken();
      checkRedirect(url);
      mayRepeat = effect === "read" && request.method === "GET";
    };
    return authoriser.send(
      signal,
      (login) =>
        exchange(login.authorization ? { ...request, headers: { ...request.headers, ...login } } : request, {
          dispatcher,
          signal,
          label,
          checkRedirect: onRedirect,
        }),
      ({ status }) => status === 401 && mayRepeat,
    );
  };

  return {
    prepare: (params) => {
      const request = requestFor(readHttpParams(params));
      return async (sending) => {
        const { traceparent } = sending;
        if (traceparent) request.headers.traceparent ??= traceparent;
        // Its address is the connection's own business, and its query may hold a key.
        const { status, headers, body } = await send(await withUpload(request, sending), sending);
        const answer = { status, headers, body };
        failOnBusinessStatus(answer, params, label, scrub);
        failOnErrorStatus(answer, label, scrub);
        return answer;
      };
    },
    test: async (signal) => {
      const answer = await send(requestFor({ method: "GET" }), { effect: "read", signal, noteTaken: noop });
      // Many APIs have nothing at their base address, so only a refused login or a server error fails the test.
      if (answer.status === 401 || answer.status === 403 || answer.status >= 500)
        failOnErrorStatus(answer, label, scrub);
      return `It answered ${answer.status} ${STATUS_CODES[answer.status] ?? ""} to a GET of its address.`;
    },
    scrub,
    close: async () => {
      await Promise.all([dispatcher.close(), authoriser.close()]);
    },
  };
};
