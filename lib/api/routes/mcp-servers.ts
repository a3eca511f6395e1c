import { type Route, verbRoute } from "@/lib/api/route";
import { importReportSchema } from "@/lib/authoring/import/report";
import { importTools } from "@/lib/authoring/mcp-servers/import-tools";
import { listServerTools } from "@/lib/authoring/mcp-servers/list-server-tools";
import { refreshTools } from "@/lib/authoring/mcp-servers/refresh-tools";
import { toolListSchema } from "@/lib/authoring/mcp-servers/tool-row";
import { getProcesses, processListSchema } from "@/lib/connectors/mcp/command/get-processes";
import { importServers } from "@/lib/connectors/mcp/paste/import-servers";
import { pasteReportSchema } from "@/lib/connectors/mcp/paste/preview";

export const mcpServerRoutes: Route[] = [
  verbRoute({
    method: "post",
    path: "/connections/import",
    summary: "Make MCP connections of the settings of Claude Desktop, Cursor or VS Code",
    verb: importServers,
    returns: pasteReportSchema,
  }),
  verbRoute({
    method: "get",
    path: "/connections/{name}/processes",
    summary: "Get the state and the stderr of an MCP connection's command",
    verb: getProcesses,
    returns: processListSchema,
  }),
  verbRoute({
    method: "get",
    path: "/connections/{name}/tools",
    summary: "List an MCP server's tools, resources and prompts, and how each differs from its skill",
    verb: listServerTools,
    returns: toolListSchema,
  }),
  verbRoute({
    method: "post",
    path: "/connections/{name}/import",
    summary: "Make skills of an MCP server's tools, resources and prompts",
    verb: importTools,
    returns: importReportSchema,
  }),
  verbRoute({
    method: "post",
    path: "/connections/{name}/refresh",
    summary: "Save the changes to what an MCP server offers as drafts",
    verb: refreshTools,
    returns: toolListSchema,
  }),
];
