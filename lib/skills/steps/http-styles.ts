import { z } from "zod";
import { rule } from "@/lib/platform/message";

export const FIELD_STYLES = [
  "comma",
  "space",
  "tab",
  "pipe",
  "fields",
  "deep",
  "json",
  "cookies",
  "file",
] as const;

export type FieldStyle = (typeof FIELD_STYLES)[number];

/** The `styles` of an `http` step. */
export const stylesSchema = z.record(
  z.string().regex(/^(body$|(query|headers|body)\.)/, rule("http.bad_style_place")),
  z.enum(FIELD_STYLES),
);

/** The input for a place whose style is `file`. */
export const FILE_SCHEMA = {
  type: ["string", "object"],
  description: "A file: an artifact's id, its text, or an object with one of artifact, text and base64.",
  properties: {
    artifact: { type: "string", format: "artifact" },
    text: { type: "string" },
    base64: { type: "string" },
    filename: { type: "string" },
    media_type: { type: "string" },
  },
  additionalProperties: false,
};
