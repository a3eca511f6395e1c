import mime from "mime";
import type { CallAnswer } from "@/lib/calls/call";
import { nameInAddress } from "@/lib/connectors/http/file-name";
import { isJsonObject, type Json, type JsonObject, mapStrings } from "@/lib/platform/json";
import type { Frame } from "@/lib/runtime/frame";
import { isLong } from "./shorten-output";

export const MAX_RESULT_FILES = 100;

/** A shorter text may turn up within another by chance. */
const MIN_EMBEDDED_LENGTH = 24;

/** The text that holds a block's file, if it has one. A long document counts, so that it can be read by pages. */
export function payloadOf({ data, resource }: JsonObject): string | undefined {
  const { blob, text } = isJsonObject(resource) ? resource : { blob: data, text: undefined };
  if (typeof blob === "string") return blob || undefined;
  return typeof text === "string" && isLong(text) ? text : undefined;
}

/** What a model reads where a value holds a file. */
export function markOf(artifact: string): string {
  return `[artifact ${artifact}]`;
}

/** The block with an artifact's id in place of its file. */
export function withArtifact({ data: _data, resource, ...block }: JsonObject, artifact: string): JsonObject {
  if (!isJsonObject(resource)) return { ...block, artifact };
  const { blob, text: _text, ...rest } = resource;
  return { ...block, resource: rest, artifact, ...(blob === undefined && { is_text: true }) };
}

/** Undoes `withArtifact`. */
export function withBytes({ artifact: _id, is_text, ...block }: JsonObject, bytes: Buffer): JsonObject {
  if (!isJsonObject(block.resource)) return { ...block, data: bytes.toString("base64") };
  const held: JsonObject = is_text ? { text: bytes.toString() } : { blob: bytes.toString("base64") };
  return { ...block, resource: { ...block.resource, ...held } };
}

/** Lets the call know each of these files again, wherever in its output a skill puts it. */
export function noteInlineFiles(frame: Frame, blocks: JsonObject[]): void {
  for (const block of blocks) {
    const payload = payloadOf(block);
    if (payload === undefined) continue;
    const { uri, mimeType, text } = isJsonObject(block.resource) ? block.resource : block;
    const encoding = text === payload ? "utf8" : "base64";
    const mediaType = String(mimeType ?? (encoding === "utf8" ? "text/plain" : "application/octet-stream"));
    const name = nameInAddress(String(uri ?? "")) || `${block.type}.${mime.getExtension(mediaType) ?? "bin"}`;
    frame.inlineFiles ??= new Map();
    frame.inlineFiles.set(payload, { name, mediaType, encoding });
  }
}

/** The call's inline files that this text is, or holds, as a `data:` address does. Each is given by its own text. */
export function inlineFilesIn({ inlineFiles }: Frame, text: string): string[] {
  if (inlineFiles?.has(text)) return [text];
  if (!inlineFiles || inlineFiles.size > MAX_RESULT_FILES || text.length < MIN_EMBEDDED_LENGTH) return [];
  return [...inlineFiles.keys()].filter((each) => each.length >= MIN_EMBEDDED_LENGTH && text.includes(each));
}

export function replaceInlineFiles(frame: Frame, value: Json, mark: (payload: string) => string): Json {
  return mapStrings(value, (text) =>
    inlineFilesIn(frame, text).reduce((rest, payload) => rest.replaceAll(payload, mark(payload)), text),
  );
}

/** A dry run's answer as a model is told it. */
export function withoutFilesInWrites(frame: Frame, answer: CallAnswer): CallAnswer {
  if (!frame.inlineFiles || !answer.writes) return answer;
  const writes = answer.writes.map((write) => ({
    ...write,
    params: replaceInlineFiles(frame, write.params, () => "[a file]"),
  }));
  return { ...answer, writes };
}
