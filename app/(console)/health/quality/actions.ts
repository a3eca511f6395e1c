"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { InputOf } from "@/lib/access/verb";
import { listQuality } from "@/lib/insights/quality/list-quality";

export async function listQualityAction(input: InputOf<typeof listQuality>): ResultOf<typeof listQuality> {
  return perform(listQuality, input);
}
