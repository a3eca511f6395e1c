"use server";

import { serverAction } from "@/app/_server/perform";
import { getSearchStatus } from "@/lib/routing/search/get-search-status";
import { setEmbeddingModel } from "@/lib/routing/search/set-embedding-model";

export const getSearchStatusAction = serverAction(getSearchStatus);
export const setEmbeddingModelAction = serverAction(setEmbeddingModel);
