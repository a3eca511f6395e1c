import { resultOf } from "@/app/_server/action-result";
import { perform } from "@/app/_server/perform";
import { streamLines } from "@/app/_server/stream-lines";
import type { ImportLine } from "@/components/skills/import/send-import";
import { importSkills } from "@/lib/authoring/import/import-skills";
import { readUpload } from "./read-upload";

/** A server action could not report progress, and takes a smaller body. */
export async function POST(request: Request): Promise<Response> {
  const read = await resultOf(() => readUpload(request));
  if (!read.ok) return Response.json(read, { status: read.status });
  return streamLines<ImportLine>(request.signal, async (tell) => {
    tell(await perform(importSkills, read.value));
  });
}
