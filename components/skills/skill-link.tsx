import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { Link } from "@/components/ui/link";

export function SkillLink({ name, className }: { name: string; className?: string }): ReactNode {
  return (
    <Link
      href={`/skills/${name}`}
      title={name}
      className={cn("wrap-anywhere font-mono text-fg hover:underline", className)}
    >
      {name}
    </Link>
  );
}
