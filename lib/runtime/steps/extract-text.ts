import { z } from "zod";
import { readParams } from "@/lib/connectors/connector";
import { fileReferenceSchema } from "@/lib/connectors/file-reference";
import type { Json } from "@/lib/platform/json";
import type { Site } from "@/lib/runtime/frame";
import { openArtifact } from "@/lib/runtime/frame-artifacts";
import { parseUrl } from "@/lib/skills/parse-url";

const urlSchema = z.string().refine((text) => parseUrl(text) !== null, "Invalid URL");

const paramsSchema = z.union(
  [
    fileReferenceSchema,
    z.strictObject({ artifact: fileReferenceSchema }).transform(({ artifact }) => artifact),
    z.strictObject({ html: z.string(), url: urlSchema.optional() }),
  ],
  "Give the id of an artifact, or the html of a page as text.",
);

export async function extractText({ run: { frame }, signal }: Site, given: Json): Promise<string> {
  const params = readParams(paramsSchema, given, "extract");
  frame.readOutside = true;
  const { extractor } = frame.services;
  if ("html" in params) return extractor.extract(params, signal);
  return extractor.extract(await openArtifact(frame, params.artifact), signal);
}
