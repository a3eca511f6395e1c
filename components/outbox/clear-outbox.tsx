"use client";

import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { clearOutboxAction } from "@/app/(console)/outbox/actions";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { useAction } from "@/components/ui/use-action";
import { useUrlState } from "@/components/ui/use-url-state";
import { pluralize } from "@/lib/platform/pluralize";

export function ClearOutbox({ total, isFiltered }: { total: number; isFiltered: boolean }): ReactNode {
  const url = useUrlState("message");
  const [open, setOpen] = useState(false);
  const clear = useAction(clearOutboxAction, {
    success: ({ removed }) => `Deleted ${pluralize(removed, "message")}`,
    onSuccess: () => {
      setOpen(false);
      url.set({ message: null, cursor: null });
    },
  });
  return (
    <>
      <Button
        icon={<Trash2 />}
        permission="connections:manage"
        disabledReason={
          isFiltered
            ? "It clears every team's messages, so show all teams first."
            : total === 0 && "The outbox is empty."
        }
        onClick={() => setOpen(true)}
      >
        Clear outbox
      </Button>
      <ConfirmDialog
        open={open}
        onOpenChange={setOpen}
        title={`Delete ${pluralize(total, "message")}?`}
        description="Their calls stay in the log. This cannot be undone."
        confirmLabel="Delete all"
        pending={clear.pending}
        onConfirm={() => clear.run({})}
      />
    </>
  );
}
