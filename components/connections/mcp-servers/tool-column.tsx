import { KindBadge } from "@/components/skills/kind-badge";
import type { Column } from "@/components/ui/data-table";
import { Link } from "@/components/ui/link";
import type { ToolRow } from "@/lib/authoring/mcp-servers/tool-row";

export const TOOL_COLUMN: Column<ToolRow> = {
  id: "tool",
  header: "Name",
  className: "w-full",
  cell: ({ tool, kind, address, skill, import_as, description, why }) => (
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
      {(address ?? skill ?? import_as ?? tool) !== tool && (
        <span className="text-muted text-xs"> as {address ?? skill ?? import_as}</span>
      )}{" "}
      <KindBadge kind={kind} />
      <p className="line-clamp-1 text-muted text-xs">{description}</p>
      {why && <p className="text-warning text-xs">{why}</p>}
    </div>
  ),
};
