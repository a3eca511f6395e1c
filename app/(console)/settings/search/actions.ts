"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { InputOf } from "@/lib/access/verb";
import { getSearchStatus } from "@/lib/routing/search/get-search-status";
import { setEmbeddingModel } from "@/lib/routing/search/set-embedding-model";

export async function getSearchStatusAction(
  input: InputOf<typeof getSearchStatus>,
): ResultOf<typeof getSearchStatus> {
  return perform(getSearchStatus, input);
}

export async function setEmbeddingModelAction(
  input: InputOf<typeof setEmbeddingModel>,
): ResultOf<typeof setEmbeddingModel> {
  return perform(setEmbeddingModel, input);
}
