"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { InputOf } from "@/lib/access/verb";
import { inspectFiles } from "@/lib/authoring/inspect-files";

export async function inspectFilesAction(input: InputOf<typeof inspectFiles>): ResultOf<typeof inspectFiles> {
  return perform(inspectFiles, input);
}
