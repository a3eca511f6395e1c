import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { Link } from "@/components/ui/link";
import type { Fix } from "@/lib/insights/quality/scores/score";

export function FixLink({ fix, className }: { fix: Fix; className?: string }): ReactNode {
  return (
    <Link href={fix.href} className={cn("wrap-anywhere text-accent hover:underline", className)}>
      {fix.text}
    </Link>
  );
}
