"use server";

import { serverAction } from "@/app/_server/perform";
import { importTools } from "@/lib/authoring/mcp-servers/import-tools";
import { refreshTools } from "@/lib/authoring/mcp-servers/refresh-tools";

export const importToolsAction = serverAction(importTools);
export const refreshToolsAction = serverAction(refreshTools);
