"use server";

import { type InputOf, perform, type ResultOf } from "@/app/_server/perform";
import { importTools } from "@/lib/authoring/mcp-servers/import-tools";
import { refreshTools } from "@/lib/authoring/mcp-servers/refresh-tools";

export async function importToolsAction(input: InputOf<typeof importTools>): ResultOf<typeof importTools> {
  return perform(importTools, input);
}

export async function refreshToolsAction(input: InputOf<typeof refreshTools>): ResultOf<typeof refreshTools> {
  return perform(refreshTools, input);
}
