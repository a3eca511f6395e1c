"use server";

import { perform, type ResultOf } from "@/app/_server/perform";
import type { InputOf } from "@/lib/access/verb";
import { importTools } from "@/lib/authoring/mcp-servers/import-tools";
import { refreshTools } from "@/lib/authoring/mcp-servers/refresh-tools";

export async function importToolsAction(input: InputOf<typeof importTools>): ResultOf<typeof importTools> {
  return perform(importTools, input);
}

export async function refreshToolsAction(input: InputOf<typeof refreshTools>): ResultOf<typeof refreshTools> {
  return perform(refreshTools, input);
}
