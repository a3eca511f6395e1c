import { z } from "zod";
import { checkOrigin } from "@/app/_server/check-origin";
import { signedInActor } from "@/app/_server/perform";
import { formatBytes } from "@/components/ui/format-size";
import { demand, type InputOf } from "@/lib/access/verb";
import { importOptionsSchema, importSkills } from "@/lib/authoring/import/import-skills";
import { MAX_IMPORT_BYTES } from "@/lib/formats/import/entry";
import { parseInput, Refusal } from "@/lib/platform/refusal";

/** Room for the paths, and for the names that were picked. */
const MAX_MANIFEST_BYTES = 10_000_000;

const manifestSchema = z.object({
  options: importOptionsSchema,
  files: z.array(z.object({ path: z.string(), size: z.int().min(0) })),
});

async function readForm(request: Request): Promise<{ manifest: unknown; content: Buffer }> {
  try {
    const form = await request.formData();
    const content = Buffer.from(await (form.get("content") as Blob).arrayBuffer());
    return { manifest: JSON.parse(form.get("manifest") as string), content };
  } catch {
    throw new Refusal(400, "upload.incomplete");
  }
}

/** The import that a request asks for. Nothing is read from someone who may not import. */
export async function readUpload(request: Request): Promise<InputOf<typeof importSkills>> {
  await checkOrigin(request, "/api/v1/import");
  demand(await signedInActor(), importSkills.access);
  const length = request.headers.get("content-length");
  if (!length) throw new Refusal(400, "upload.no_length");
  const tooLarge = new Refusal(413, "upload.too_large", { max: formatBytes(MAX_IMPORT_BYTES) });
  if (Number(length) > MAX_IMPORT_BYTES + MAX_MANIFEST_BYTES) throw tooLarge;

  const { manifest, content } = await readForm(request);
  if (content.length > MAX_IMPORT_BYTES) throw tooLarge;
  const { options, files: listed } = parseInput(manifestSchema, manifest);
  let end = 0;
  const files = listed.map(({ path, size }) => {
    end += size;
    return { path, bytes: content.subarray(end - size, end) };
  });
  if (end !== content.length) throw new Refusal(400, "upload.sizes_differ");
  return { ...options, files };
}
