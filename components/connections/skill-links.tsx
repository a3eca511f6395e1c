import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";

export function SkillLinks({ names, max }: { names: string[]; max: number }): ReactNode {
  if (names.length === 0) return <span className="text-muted">No published skill</span>;
  return (
    <span className="flex flex-wrap items-baseline gap-x-3 gap-y-1">
      {names.slice(0, max).map((name) => (
        <Link
          key={name}
          href={`/skills/${name}`}
          title={name}
          className="link max-w-40 truncate font-mono text-xs"
        >
          {name}
        </Link>
      ))}
      {names.length > max && <span className="text-muted text-xs">and {names.length - max} more</span>}
    </span>
  );
}
