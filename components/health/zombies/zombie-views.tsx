"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { formatNumber } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import { SegmentedControl } from "@/components/ui/segmented-control";
import type { ZombieQueue } from "@/lib/insights/zombies/list-zombies";
import { pluralize } from "@/lib/platform/pluralize";

type Props = {
  show: "review" | "kept" | "decisions";
  counts: ZombieQueue["counts"];
  days: number;
  team?: string;
};

export function ZombieViews({ show, counts, days, team }: Props): ReactNode {
  const router = useRouter();
  function hrefOf(next: Props["show"]): string {
    const query = String(
      new URLSearchParams({ ...(next !== "review" && { show: next }), ...(team && { team }) }),
    );
    return `/health/zombies${query && `?${query}`}`;
  }
  return (
    <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
      <SegmentedControl
        label="Show"
        value={show}
        onChange={(next) => router.push(hrefOf(next))}
        options={[
          { value: "review", label: `To review (${formatNumber(counts.review)})` },
          { value: "kept", label: `Kept (${formatNumber(counts.kept)})` },
          { value: "decisions", label: "Decisions" },
        ]}
      />
      <p className="text-muted text-xs">
        A zombie is a published skill with no live call for{" "}
        <Link href="/settings/runtime" className="link underline">
          {pluralize(days, "day")}
        </Link>
        , which no other skill calls.
      </p>
    </div>
  );
}
