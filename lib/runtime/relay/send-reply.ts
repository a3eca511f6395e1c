import type { ServerResponse } from "node:http";
import type { Reply } from "@/lib/connectors/http/verbatim";
import { HEADER_NAME } from "@/lib/skills/steps/http-headers";
import { textOf } from "@/lib/skills/text-of";

const OF_ONE_HOP = /^(connection|keep-alive|transfer-encoding|trailer|upgrade|alt-svc|proxy-.*)$/;

/** A header that was recorded as text goes back to its bytes. */
function asBytes(text: string): string {
  return /^[\t -~\x80-\xff]*$/.test(text)
    ? text
    : Buffer.from(text.replace(/\p{Cc}/gu, " ")).toString("latin1");
}

export function sendReply({ status, headers, bytes }: Reply, response: ServerResponse): void {
  response.sendDate = false;
  for (const [name, value] of Object.entries(headers)) {
    if (HEADER_NAME.test(name) && !OF_ONE_HOP.test(name))
      response.setHeader(name, [value].flat().map(textOf).map(asBytes));
  }
  // Some clients send a request again, even a write, when a connection that they have reused is cut.
  response.setHeader("connection", "close");
  if (response.req.method !== "HEAD" && status !== 204 && status !== 304)
    response.setHeader("content-length", bytes.length);
  response.writeHead(status).end(bytes);
}
