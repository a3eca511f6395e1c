"use server";

import { serverAction } from "@/app/_server/perform";
import { inspectFiles } from "@/lib/authoring/inspect-files";

export const inspectFilesAction = serverAction(inspectFiles);
