"use client";

import { Eye } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";

type Props = { title: string; pending: boolean; onReveal: () => void; children?: ReactNode };

export function RevealNotice({ title, pending, onReveal, children }: Props): ReactNode {
  return (
    <Callout
      title={title}
      action={
        <Button icon={<Eye />} permission="calls:reveal" pending={pending} onClick={onReveal}>
          Reveal
        </Button>
      }
    >
      {children ?? "Only what is known to be safe is shown."} Revealing the rest is recorded in the audit log.
    </Callout>
  );
}
