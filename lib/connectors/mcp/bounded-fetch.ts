import type { FetchLike } from "@modelcontextprotocol/client";
import { type Dispatcher, fetch, type RequestInit } from "undici";
import { markNumbers } from "@/lib/connectors/http/mark-numbers";
import { unmark } from "@/lib/platform/exact-json";

/** A `fetch` for the MCP client, which would otherwise read an answer of any size. `count` throws to stop one. */
export function boundedFetch(dispatcher: Dispatcher, count: (bytes: number) => void): FetchLike {
  return async (url, init = {}) => {
    // Nothing here listens for notifications, so the client is told that the server has no stream of them.
    if (init.method === "GET" && !new Headers(init.headers).has("last-event-id"))
      return new Response(null, { status: 405 });
    const headers = [...new Headers(init.headers)];
    const sent = typeof init.body === "string" ? unmark(init.body) : undefined;
    const response = await fetch(url, { ...(init as RequestInit), headers, body: sent, dispatcher });
    const counting = new TransformStream<Uint8Array, Uint8Array>({
      transform: (chunk, stream) => {
        count(chunk.byteLength);
        stream.enqueue(chunk);
      },
    });
    const body = (response.body as ReadableStream<Uint8Array> | null)
      ?.pipeThrough(counting)
      .pipeThrough(markNumbers(response.headers.get("content-type"), /"result"\s*:/));
    return new Response(body, { status: response.status, headers: [...response.headers] });
  };
}
