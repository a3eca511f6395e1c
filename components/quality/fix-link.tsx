import Link from "next/link";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import type { Fix } from "@/lib/insights/quality/scores/score";

export function FixLink({ fix, className }: { fix: Fix; className?: string }): ReactNode {
  return (
    <Link
      href={fix.href}
      prefetch={false}
      className={cn("wrap-anywhere text-accent hover:underline", className)}
    >
      {fix.text}
    </Link>
  );
}
