import Link from "next/link";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";

export function SkillLink({ name, className }: { name: string; className?: string }): ReactNode {
  return (
    <Link
      href={`/skills/${name}`}
      prefetch={false}
      title={name}
      className={cn("wrap-anywhere font-mono text-fg hover:underline", className)}
    >
      {name}
    </Link>
  );
}
