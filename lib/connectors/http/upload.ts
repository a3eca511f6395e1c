import { validate as isUuid } from "uuid";
import { z } from "zod";
import { readParams, type Sending } from "@/lib/connectors/connector";
import { isJsonObject, type Json } from "@/lib/platform/json";
import { pairsOf, type Styles } from "./write-fields";

type ReadArtifact = Sending["readArtifact"];

/** A body that may hold artifacts. They are read only when the request is sent. */
export type Upload = (readArtifact: ReadArtifact) => Promise<{ body: Buffer; contentType: string }>;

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
    "A file has exactly one of artifact, text and base64.",
  );

function prepareFile(value: Json): (readArtifact: ReadArtifact) => Promise<File> {
  const given = typeof value === "string" ? { [isUuid(value) ? "artifact" : "text"]: value } : value;
  const { artifact, text, base64, filename, media_type } = readParams(fileSchema, given, "http");
  return async (readArtifact) => {
    const stored = artifact === undefined ? undefined : await readArtifact(artifact);
    const bytes =
      stored?.bytes ?? (text === undefined ? Buffer.from(base64 ?? "", "base64") : Buffer.from(text));
    const type = media_type ?? stored?.mediaType ?? "application/octet-stream";
    return new File([bytes as Uint8Array<ArrayBuffer>], filename ?? stored?.name ?? "file", { type });
  };
}

export function fileUpload(value: Json, contentType: string | undefined): Upload {
  const open = prepareFile(value);
  return async (readArtifact) => {
    const file = await open(readArtifact);
    return { body: Buffer.from(await file.arrayBuffer()), contentType: contentType ?? file.type };
  };
}

export function multipartUpload(fields: Json, styles: Styles): Upload {
  type Part = [string, string | ReturnType<typeof prepareFile>];
  const parts = Object.entries(isJsonObject(fields) ? fields : {}).flatMap(([name, value]): Part[] => {
    const style = styles[`body.${name}`];
    if (style !== "file") return pairsOf(name, value, style);
    return [value].flat().flatMap((file): Part[] => (file === null ? [] : [[name, prepareFile(file)]]));
  });
  return async (readArtifact) => {
    const form = new FormData();
    for (const [name, part] of parts)
      form.append(name, typeof part === "string" ? part : await part(readArtifact));
    const encoded = new Response(form);
    return {
      body: Buffer.from(await encoded.arrayBuffer()),
      contentType: encoded.headers.get("content-type") ?? "",
    };
  };
}
