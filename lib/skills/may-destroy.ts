import { isJsonObject, type Json } from "@/lib/platform/json";
import type { SkillDefinition } from "./document";
import { operationEffect } from "./effect";
import { operationsOf } from "./steps/actions";

/** Whether the server of a tool, as `metadata.mcp_tool` keeps it, said that it destroys nothing. */
export function isVouchedHarmless(snapshot: Json | undefined): boolean {
  return isJsonObject(snapshot) && (snapshot.hint === "read" || snapshot.only_adds === true);
}

/** In MCP, a tool that writes counts as destructive unless its server says otherwise. */
export function mayDestroy(definition: SkillDefinition): boolean {
  const writes = operationsOf(definition).filter(
    ({ operation }) => operation.action === "mcp" && operationEffect(operation) !== "read",
  );
  return writes.length > (isVouchedHarmless(definition.metadata.mcp_tool) ? 1 : 0);
}
