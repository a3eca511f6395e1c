"use client";

import { Square } from "lucide-react";
import { type ReactNode, useState } from "react";
import { stopImprovementsAction } from "@/app/(console)/evaluations/improvements/actions";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { useAction } from "@/components/ui/use-action";
import { pluralize } from "@/lib/platform/pluralize";

export function StopAll({ running }: { running: number }): ReactNode {
  const [open, setOpen] = useState(false);
  const stop = useAction(stopImprovementsAction, {
    success: ({ stopped }) => `Stopped ${pluralize(stopped, "improvement")}.`,
    onSuccess: () => setOpen(false),
  });
  return (
    <>
      <Button icon={<Square />} permission="skills:edit" onClick={() => setOpen(true)}>
        Stop all
      </Button>
      <ConfirmDialog
        open={open}
        onOpenChange={setOpen}
        title={`Stop ${pluralize(running, "improvement")}?`}
        description="That includes those that other people started. Drafts that are saved already stay."
        confirmLabel="Stop all"
        pending={stop.pending}
        onConfirm={() => stop.run({ ids: "all" })}
      />
    </>
  );
}
