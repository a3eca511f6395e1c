import type { ListToolsResult } from "@modelcontextprotocol/server";
import { listBuiltIns } from "@/lib/runtime/built-ins/list-built-ins";
import { RUN_SKILL_SCRIPT } from "@/lib/runtime/built-ins/script-tool";
import { advertisedTool } from "./advertised-tool";
import type { Exchange } from "./exchange";
import { pageOfSkills } from "./page-of-skills";

export function listTools(exchange: Exchange, cursor: string | undefined): ListToolsResult {
  const { services, caller, mode } = exchange;
  const builtIns = cursor && mode !== "search" ? [] : listBuiltIns(services, caller);
  const { releases, nextCursor } =
    mode === "search" ? { releases: [], nextCursor: undefined } : pageOfSkills(exchange, "tools", cursor);
  const listed = [...releases, ...builtIns.filter((tool) => mode === "search" || tool === RUN_SKILL_SCRIPT)];
  return {
    tools: listed.map(({ definition }) => advertisedTool(services.catalogue.bindingOf(definition).tool)),
    nextCursor,
  };
}
