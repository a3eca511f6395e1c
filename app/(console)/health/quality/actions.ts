"use server";

import { serverAction } from "@/app/_server/perform";
import { listQuality } from "@/lib/insights/quality/list-quality";

export const listQualityAction = serverAction(listQuality);
