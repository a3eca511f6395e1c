import { Maximize2 } from "lucide-react";
import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/link-button";
import type { CallView } from "@/lib/calls/get-call";
import { CallActions } from "./call-actions";
import { CallDetails } from "./call-details";
import { LinkedPanel } from "./linked-panel";

export function CallPanel({ callId, call }: { callId: string; call: CallView }): ReactNode {
  return (
    <LinkedPanel
      callId={callId}
      title={`Call to ${call.skill}`}
      footer={
        <>
          <LinkButton href={`/calls/${callId}`} variant="ghost" icon={<Maximize2 />} className="mr-auto">
            Full page
          </LinkButton>
          <CallActions call={call} />
        </>
      }
    >
      <CallDetails call={call} />
    </LinkedPanel>
  );
}
