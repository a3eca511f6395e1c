import { validate as isUuid } from "uuid";
import { z } from "zod";
import type { SendContext, StoredFile } from "@/lib/connectors/connector";
import { encodeDocument } from "@/lib/formats/text/encode-document";
import type { Json, JsonObject } from "@/lib/platform/json";
import { isJsonContainer } from "@/lib/platform/json";
import { rule } from "@/lib/platform/message";
import { commaList } from "@/lib/platform/text";
import { isFileReference } from "@/lib/skills/steps/file-reference";
import type { FieldStyle } from "@/lib/skills/steps/http-styles";
import { readParams } from "@/lib/skills/steps/read-params";
import { pairsOf, type Styles } from "./write-fields";
import { type Part, writeMultipart } from "./write-multipart";

type ReadArtifact = SendContext["readArtifact"];

/** A body that may hold artifacts. They are read only when the request is sent. */
export type Upload = (readArtifact: ReadArtifact) => Promise<{ body: Buffer; contentType: string }>;

/** By field: the media type of its part, or a list of those that it may have, such as `image/png, image/*`. */
export type PartTypes = Record<string, string>;

const fileSchema = z
  .strictObject({
    artifact: z.string().optional(),
    text: z.string().optional(),
    base64: z.base64().optional(),
    filename: z.string().max(255).optional(),
    media_type: z.string().max(255).optional(),
  })
  .refine(
    ({ artifact, text, base64 }) =>
      [artifact, text, base64].filter((each) => each !== undefined).length === 1,
    rule("http.bad_file"),
  );

function firstExact(types: string[]): string | undefined {
  return types.find((type) => !type.includes("*"));
}

function prepareFile(
  value: Json,
  types: string[],
  sentAs?: string,
): (readArtifact: ReadArtifact) => Promise<StoredFile> {
  const given = typeof value === "string" ? { [isUuid(value) ? "artifact" : "text"]: value } : value;
  const { artifact, text, base64, filename, media_type } = readParams(fileSchema, given, "http");
  return async (readArtifact) => {
    const stored = artifact === undefined ? undefined : await readArtifact(artifact);
    const only = types.length === 1 ? firstExact(types) : undefined;
    const type = sentAs ?? media_type ?? only ?? stored?.mediaType ?? firstExact(types) ?? "";
    // It goes into a header, which a line break would end.
    const mediaType = /^[ -~]+$/.test(type) ? type : "application/octet-stream";
    const bytes =
      stored?.bytes ??
      (text === undefined ? Buffer.from(base64 ?? "", "base64") : encodeDocument(text, mediaType));
    return { name: filename ?? stored?.name ?? "file", mediaType, bytes };
  };
}

export function fileUpload(value: Json, contentType: string | undefined): Upload {
  const open = prepareFile(value, [], contentType);
  return async (readArtifact) => {
    const { bytes, mediaType } = await open(readArtifact);
    return { body: bytes, contentType: mediaType };
  };
}

type OpenPart = (readArtifact: ReadArtifact) => Promise<Part>;

function filePart(name: string, value: Json, types: string[]): OpenPart {
  const open = prepareFile(value, types);
  return async (readArtifact) => {
    const { name: filename, mediaType, bytes } = await open(readArtifact);
    return { name, filename, type: mediaType, content: bytes };
  };
}

function partsOf(name: string, value: Json, style: FieldStyle | undefined, types: string[]): OpenPart[] {
  const items = [value].flat().filter((item) => item !== null);
  if (style === "file" || (!style && items.length > 0 && items.every(isFileReference)))
    return items.map((file) => filePart(name, file, types));
  const isJson =
    style === "json" || (!style && items.every((item) => item === null || isJsonContainer(item)));
  const type = firstExact(types) ?? (isJson ? "application/json" : undefined);
  return pairsOf(name, value, style).map(([key, text]) => async () => ({
    name: key,
    type,
    content: encodeDocument(text, type ?? "text/plain"),
  }));
}

export function multipartUpload(fields: JsonObject, styles: Styles, partTypes: PartTypes): Upload {
  const types = new Map(Object.entries(partTypes));
  const openers = Object.entries(fields).flatMap(([name, value]) =>
    partsOf(name, value, styles[`body.${name}`], commaList(types.get(name) ?? "")),
  );
  return async (readArtifact) => {
    const parts: Part[] = [];
    for (const open of openers) parts.push(await open(readArtifact));
    return writeMultipart(parts);
  };
}
