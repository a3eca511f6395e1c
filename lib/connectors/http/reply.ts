import { isDeepStrictEqual } from "node:util";
import { omit } from "es-toolkit";
import type { SendContext } from "@/lib/connectors/connector";
import { scrubFile } from "@/lib/connectors/scrub-file";
import { encodeDocument } from "@/lib/formats/text/encode-document";
import { writeJson } from "@/lib/platform/exact-json";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import type { Scrub } from "@/lib/platform/scrub";
import { isFileReference } from "@/lib/skills/steps/file-reference";
import type { HttpAnswer } from "./exchange";
import type { Reply, TapedReply } from "./verbatim";

function bytesOf(body: Json, contentType: string): Buffer {
  return encodeDocument(typeof body === "string" ? body : writeJson(body), contentType);
}

/** A secret that is written with escapes, or in another charset, shows only in the body's value. */
function scrubbedBytes({ body, file, headers, wire }: HttpAnswer, scrub: Scrub): Buffer {
  if (file) return scrubFile(file, scrub).bytes;
  const clean = scrub(body);
  if (!isDeepStrictEqual(clean, body)) return bytesOf(clean, String(headers["content-type"] ?? ""));
  return Buffer.from(scrub(wire.bytes.toString("latin1")), "latin1");
}

/** `scrub` is a connection's. A cookie that its secret earned is a credential too. */
export function replyOf(answer: HttpAnswer, scrub?: Scrub): Reply {
  const { status, wire } = answer;
  if (!scrub) return { status, ...wire };
  return { status, headers: scrub(omit(wire.headers, ["set-cookie"])), bytes: scrubbedBytes(answer, scrub) };
}

/** For an answer that was never bytes: a test's, or one that a step recorded. A bare value is the body. */
export async function writeReply(given: Json, readArtifact: SendContext["readArtifact"]): Promise<Reply> {
  const isWhole = isJsonObject(given) && (typeof given.status === "number" || "body" in given);
  const { status, headers: named, body = null } = isWhole ? given : ({ body: given } as JsonObject);
  const entries = Object.entries(isJsonObject(named) ? named : {});
  const headers: JsonObject = Object.fromEntries(entries.map(([name, value]) => [name.toLowerCase(), value]));
  const head = { status: typeof status === "number" ? status : 200, headers };
  if (body === null) return { ...head, bytes: Buffer.alloc(0) };
  if (isFileReference(body)) return { ...head, bytes: (await readArtifact(body.artifact)).bytes };
  delete headers["content-encoding"];
  headers["content-type"] ??= typeof body === "string" ? "text/plain; charset=utf-8" : "application/json";
  return { ...head, bytes: bytesOf(body, String(headers["content-type"])) };
}

export function toTape({ bytes, ...head }: Reply): TapedReply {
  return { ...head, base64: bytes.toString("base64") };
}

export function fromTape({ base64, ...head }: TapedReply): Reply {
  return { ...head, bytes: Buffer.from(base64, "base64") };
}

/** A library's download was no artifact, and becomes one for a step or `ctx` that is given its answer. */
export async function withDownload(
  answer: Json,
  { base64 }: TapedReply,
  keepFile: SendContext["keepFile"],
): Promise<Json> {
  if (!isJsonObject(answer) || !isJsonObject(answer.download)) return answer;
  const { filename, media_type } = answer.download;
  const file = {
    name: String(filename),
    mediaType: String(media_type),
    bytes: Buffer.from(base64, "base64"),
  };
  return { ...omit(answer, ["download"]), body: await keepFile(file) };
}
