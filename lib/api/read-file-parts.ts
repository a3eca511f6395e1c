import type { ImportFile } from "@/lib/formats/import/entry";
import { sayAt } from "@/lib/platform/message";
import { invalidInput, Refusal } from "@/lib/platform/refusal";

/** The files of a multipart/form-data body, each under its filename. */
export async function readFileParts(body: Buffer, contentType: string): Promise<ImportFile[]> {
  const form = await new Response(body as BodyInit, { headers: { "content-type": contentType } })
    .formData()
    .catch(() => {
      throw new Refusal(400, "body.not_multipart");
    });
  const files: ImportFile[] = [];
  for (const [name, part] of form) {
    // An option that was ignored here, such as dry_run, would do harm.
    if (typeof part === "string") throw invalidInput([sayAt(name, "body.part_not_file")]);
    files.push({ path: part.name, bytes: new Uint8Array(await part.arrayBuffer()) });
  }
  return files;
}
