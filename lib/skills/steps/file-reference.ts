import { z } from "zod";
import { isJsonObject, type Json } from "@/lib/platform/json";

/** How a file stands in a value. Whatever takes a file takes this as it is. */
export const fileReferenceSchema = z.strictObject({
  artifact: z.string(),
  filename: z.string().max(255).optional(),
  media_type: z.string().max(255).optional(),
});

export type FileReference = Required<z.output<typeof fileReferenceSchema>>;

const wholeReferenceSchema = fileReferenceSchema.required().extend({ artifact: z.uuid() });

/** Only in the very form that a download gives, so that no ordinary value is taken for a file. */
export function isFileReference(value: Json): value is FileReference {
  return isJsonObject(value) && "artifact" in value && wholeReferenceSchema.safeParse(value).success;
}
