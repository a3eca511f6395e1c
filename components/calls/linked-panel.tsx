"use client";

import { useSearchParams } from "next/navigation";
import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import type { ModalProps } from "@/components/ui/modal-frame";
import { SidePanel } from "@/components/ui/side-panel";

type Props = Omit<ModalProps, "open" | "onOpenChange"> & { callId: string };

/** A side panel that is open while the address names its call. */
export function LinkedPanel({ callId, ...panel }: Props): ReactNode {
  const [, setCall] = useQueryState("call");
  // Not the value above, which would close the panel while a decision's new list is still on its way.
  const open = useSearchParams().get("call") === callId;
  return <SidePanel {...panel} open={open} onOpenChange={() => setCall(null)} />;
}
