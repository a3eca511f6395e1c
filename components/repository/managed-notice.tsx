"use client";

import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { Time } from "@/components/ui/time";
import { CommitLink } from "./commit-link";
import { useMark } from "./managed-marks";
import { PatchButton } from "./patch-button";

export function ManagedNotice({ name }: { name: string }): ReactNode {
  const mark = useMark(name);
  if (!mark) return null;
  const { repository, path, edited, applied_by, applied_at } = mark;
  const isEdited = edited.length > 0;
  return (
    <Callout tone={isEdited ? "warning" : "info"} action={isEdited && <PatchButton {...mark} />}>
      <p className="wrap-anywhere">
        Managed in <span className="font-medium">{repository}</span> as{" "}
        <span className="font-mono">{path}</span>, <CommitLink {...mark} />. Applied by {applied_by},{" "}
        <Time value={applied_at} />.
      </p>
      <p className="wrap-anywhere text-muted">
        {isEdited
          ? `Edited here since: ${edited.join(", ")}. An apply stops at this until the files have it too.`
          : "An edit made here is offered as a patch for the repository."}
      </p>
    </Callout>
  );
}
