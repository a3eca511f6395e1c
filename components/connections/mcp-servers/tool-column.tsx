import type { Column } from "@/components/ui/data-table";
import { Link } from "@/components/ui/link";
import type { ToolRow } from "@/lib/authoring/mcp-servers/tool-row";

export const TOOL_COLUMN: Column<ToolRow> = {
  id: "tool",
  header: "Tool",
  className: "w-full",
  cell: ({ tool, skill, import_as, description, why }) => (
    <div className="wrap-anywhere whitespace-normal py-1.5">
      <span className="font-medium font-mono">
        {skill ? (
          <Link href={`/skills/${skill}`} className="hover:underline">
            {tool}
          </Link>
        ) : (
          tool
        )}
      </span>
      {(skill ?? import_as ?? tool) !== tool && (
        <span className="text-muted text-xs"> as {skill ?? import_as}</span>
      )}
      <p className="line-clamp-1 text-muted text-xs">{description}</p>
      {why && <p className="text-warning text-xs">{why}</p>}
    </div>
  ),
};
