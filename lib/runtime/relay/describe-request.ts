import type { IncomingMessage } from "node:http";
import { maxBy } from "es-toolkit";
import type { Connections } from "@/lib/connectors/connections";
import { asFields, fileContent, plainParams } from "@/lib/connectors/http/plain-params";
import { essenceOf } from "@/lib/formats/text/decode-document";
import type { Json, JsonObject } from "@/lib/platform/json";
import { RESERVED_HEADER } from "@/lib/skills/steps/http-headers";

type Written = { method: string; url: URL; headers: Record<string, string>; body: Buffer };

/** An answer has to be unpacked to be searched for secrets, so a library does not choose how it is packed. */
const NOT_PASSED_ON = /^(accept-encoding|te|trailer|http2-settings|proxy-.*)$/;

export function headersToSend({ headersDistinct }: IncomingMessage): Record<string, string> {
  return Object.fromEntries(
    Object.entries(headersDistinct)
      .filter(([name]) => !RESERVED_HEADER.test(name) && !NOT_PASSED_ON.test(name))
      .map(([name, values = []]) => [name, values.join(name === "cookie" ? "; " : ", ")]),
  );
}

/** Under the connection with the longest base address that holds it, or else free. Of equals, the first has it. */
function placeOf(connections: Connections, usable: string[], url: URL): JsonObject {
  const holders = usable.flatMap((connection) => {
    const settings = connections.find(connection)?.open?.settings;
    if (settings?.type !== "http") return [];
    const base = new URL(settings.base_url);
    const start = base.pathname.replace(/\/+$/, "");
    return url.origin === base.origin && `${url.pathname}/`.startsWith(`${start}/`)
      ? { connection, start }
      : [];
  });
  const holder = maxBy(holders, ({ start }) => start.length);
  if (!holder) return { url: url.origin + url.pathname + url.search };
  return { connection: holder.connection, path: url.pathname.slice(holder.start.length) + url.search };
}

async function partsOf(body: Buffer, contentType: string): Promise<JsonObject> {
  const form = await new Response(new Uint8Array(body), {
    headers: { "content-type": contentType },
  }).formData();
  const parts: [string, Json][] = [];
  const styles: JsonObject = {};
  // The reader calls a file text when it names no type.
  const saysText = /content-type: *text\/plain/i.test(body.toString("latin1"));
  for (const [name, part] of form) {
    if (typeof part === "string") parts.push([name, part]);
    else {
      styles[`body.${name}`] = "file";
      const type = (part.type !== "text/plain" || saysText) && { media_type: part.type };
      parts.push([
        name,
        { filename: part.name, ...type, ...fileContent(Buffer.from(await part.arrayBuffer())) },
      ]);
    }
  }
  return { body: asFields(parts), styles };
}

async function contentOf({ body, headers }: Written): Promise<JsonObject> {
  if (body.length === 0) return {};
  const contentType = headers["content-type"] ?? "";
  const type = essenceOf(contentType);
  const parts = type === "multipart/form-data" && (await partsOf(body, contentType).catch(() => undefined));
  if (parts) return parts;
  const { text, base64 = null } = fileContent(body);
  if (text !== undefined) return { body: text };
  // A stray byte must not hide a form's fields from the checks.
  if (type.endsWith("form-urlencoded")) return { body: body.toString("latin1") };
  return { body: { base64 }, styles: { body: "file" } };
}

/** The params with which `ctx.http` would send the same. */
export async function describeRequest(
  connections: Connections,
  usable: string[],
  written: Written,
): Promise<JsonObject> {
  const { method, url, headers } = written;
  return plainParams({
    method,
    ...placeOf(connections, usable, url),
    headers,
    ...(await contentOf(written)),
  });
}
