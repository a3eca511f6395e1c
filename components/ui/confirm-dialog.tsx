"use client";

import type { ReactNode } from "react";
import { Button } from "./button";
import { Dialog } from "./dialog";

type Props = {
  open: boolean;
  onOpenChange: (open: boolean) => void;
  title: ReactNode;
  description?: ReactNode;
  confirmLabel: string;
  tone?: "danger" | "primary";
  size?: "md" | "lg" | "xl";
  pending?: boolean;
  disabledReason?: string;
  onConfirm: () => void;
  children?: ReactNode;
};

export function ConfirmDialog({
  confirmLabel,
  tone = "danger",
  pending,
  disabledReason,
  onConfirm,
  ...dialog
}: Props): ReactNode {
  return (
    <Dialog
      {...dialog}
      footer={
        <>
          <Button onClick={() => dialog.onOpenChange(false)}>Cancel</Button>
          <Button
            variant={tone}
            pending={pending}
            disabledReason={disabledReason}
            onClick={() => onConfirm()}
          >
            {confirmLabel}
          </Button>
        </>
      }
    />
  );
}
