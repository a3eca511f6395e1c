import { Agent } from "undici";
import type { SendContext } from "@/lib/connectors/connector";
import { Failure } from "@/lib/platform/failure";
import type { Json, JsonObject } from "@/lib/platform/json";
import { buildRequest, readHttpParams, withUpload } from "./build-request";
import { checkAnswer, exchange, keepBody, NO_CLIENT_TIMEOUTS } from "./exchange";
import { checkFreeUrl, publicLookup } from "./public-address";
import { replyOf } from "./reply";
import type { Verbatim } from "./verbatim";

/** Requests to a free URL: no secrets, only the hosts that the skill names, and only public addresses. */
export class PublicWeb {
  readonly #dispatcher = new Agent({ ...NO_CLIENT_TIMEOUTS, connect: { lookup: publicLookup } });

  prepare(
    given: JsonObject,
    allowedHosts: string[],
    verbatim?: Verbatim,
  ): (context: SendContext) => Promise<Json> {
    const params = readHttpParams(given);
    if (!params.url || !URL.canParse(params.url)) {
      throw new Failure("business", "http.bad_url");
    }
    const url = new URL(verbatim?.url ?? params.url);
    checkFreeUrl(url, allowedHosts);
    const request = buildRequest(params, url, verbatim);
    return async (context) => {
      const answer = await exchange(await withUpload(request, context), {
        dispatcher: this.#dispatcher,
        signal: context.signal,
        label: url.host,
        staysPut: verbatim !== undefined,
        checkRedirect: (next, status) => {
          context.noteRedirect(status, next.origin + next.pathname);
          context.noteTaken();
          checkFreeUrl(next, allowedHosts);
        },
      });
      if (verbatim || answer.status >= 400) context.noteReply?.(replyOf(answer));
      return keepBody(checkAnswer(answer, given, url.host), context, verbatim);
    };
  }

  close(): Promise<void> {
    return this.#dispatcher.close();
  }
}
