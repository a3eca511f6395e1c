import type { ReactNode } from "react";
import { FieldDiff } from "@/components/skills/versions/field-diff";
import type { ToolRow } from "@/lib/authoring/mcp-servers/tool-row";

export function ToolChanges({ changes, kept, kind }: ToolRow): ReactNode {
  if (changes.length + kept.length === 0)
    return <p className="text-muted">The skill matches the server's {kind}.</p>;
  const diffs = [
    ...changes.map((change) => ({ ...change, title: change.path.join(".") })),
    ...kept.map(({ path, ours, theirs }) => ({
      path,
      before: ours,
      after: theirs,
      title: `${path.join(".")}: your edit stays, so this change is not taken`,
    })),
  ];
  return (
    <div className="flex flex-col gap-3">
      {diffs.map(({ title, path, before, after }) => (
        <div key={title} className="flex flex-col gap-1">
          <p className="wrap-anywhere font-medium">{title}</p>
          <FieldDiff path={path} before={before} after={after} />
        </div>
      ))}
    </div>
  );
}
