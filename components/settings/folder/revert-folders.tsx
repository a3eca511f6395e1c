"use client";

import { type ReactNode, useState } from "react";
import { revertFoldersAction } from "@/app/(console)/settings/folder/actions";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { useAction } from "@/components/ui/use-action";
import { someOf } from "@/lib/platform/some-of";

export function RevertFolders({ paths, label }: { paths: string[]; label: string }): ReactNode {
  const [asking, setAsking] = useState(false);
  const revert = useAction(revertFoldersAction, {
    success: "Chose the older files",
    onSuccess: () => setAsking(false),
  });
  return (
    <>
      <Button size="sm" permission="skills:publish" onClick={() => setAsking(true)}>
        {label}
      </Button>
      <ConfirmDialog
        open={asking}
        onOpenChange={setAsking}
        title="Go back to the older files?"
        description={`The older files of ${someOf(paths)} are loaded like any change: skills that pass their tests are published, on every replica.`}
        confirmLabel="Use the older files"
        pending={revert.pending}
        onConfirm={() => revert.run({ paths })}
      />
    </>
  );
}
