"use client";

import { type ReactNode, useState } from "react";
import { revealCallAction } from "@/app/(console)/calls/actions";
import { useOwner } from "@/components/teams/owned-by";
import { Callout } from "@/components/ui/callout";
import { CodeBlock } from "@/components/ui/code-block";
import { JsonView } from "@/components/ui/json-view";
import { Labelled } from "@/components/ui/labelled";
import { LinkButton } from "@/components/ui/link-button";
import { Time } from "@/components/ui/time";
import { useAction } from "@/components/ui/use-action";
import { mentionedIds } from "@/lib/calls/artifacts/mentioned-ids";
import type { CallView } from "@/lib/calls/get-call";
import { MASK } from "@/lib/platform/scrub";
import { BesideOutput } from "./beside-output";
import { CallArtifacts } from "./call-artifacts";
import { CallError } from "./call-error";
import { CallFacts } from "./call-facts";
import { CapturedWrites } from "./captured-writes";
import { Repairs } from "./repairs";
import { RevealNotice } from "./reveal-notice";
import { SentWrites } from "./sent-writes";
import { Waterfall } from "./waterfall";

type Props = {
  call: CallView;
  /** For someone who has just typed the input, and waits for the answer. */
  outcomeFirst?: boolean;
  /** The id of a step to open. */
  step?: string;
};

/** The whole story of one call, in the order that it happened. */
export function CallDetails({ call: logged, outcomeFirst, step }: Props): ReactNode {
  const [revealed, setRevealed] = useState<CallView>();
  const reveal = useAction(revealCallAction, { refresh: false, onSuccess: setRevealed });
  // A call that waited may have ended since it was revealed.
  const call = revealed?.call_id === logged.call_id && revealed.status === logged.status ? revealed : logged;
  const { whyOutside } = useOwner();
  const isMasked = call.private ? call.message === MASK : call.user_request === MASK;
  const { trace, approval, writes, output } = call;
  const error = trace.error ?? call.error;
  const outcome = (
    <>
      {writes && (
        <Labelled title="Writes held back" hint="A dry run makes none of them.">
          <CapturedWrites writes={writes} />
        </Labelled>
      )}
      {output !== undefined && (
        <Labelled title="Output">
          <JsonView value={output} />
        </Labelled>
      )}
      <BesideOutput call={call} />
      {!whyOutside && (call.private || mentionedIds(call).length > 0) && (
        <CallArtifacts callId={call.call_id} />
      )}
    </>
  );
  return (
    <div key={call.call_id} className="@container flex min-w-0 flex-col gap-5">
      <CallFacts call={call} />
      {whyOutside && <Callout title={whyOutside}>Only its members see the values in this call.</Callout>}
      {isMasked && !whyOutside && (
        <RevealNotice
          title={call.private ? "This call is private" : "The user's request is private"}
          pending={reveal.pending}
          onReveal={() => reveal.run({ id: call.call_id })}
        />
      )}
      {approval && (
        <Callout
          tone="warning"
          title={approval.kind === "human" ? "Waiting for an operator" : "Waiting for the user to confirm"}
          action={
            <LinkButton href={`/approvals?call=${call.call_id}`} disabledReason={whyOutside}>
              Review
            </LinkButton>
          }
        >
          It has not run, and expires <Time value={approval.expires_at} />.
        </Callout>
      )}
      {error && <CallError error={error} />}
      <SentWrites {...call} />
      {outcomeFirst && outcome}
      {call.user_request && (
        <Labelled title="The user's request">
          <CodeBlock code={call.user_request} maxHeight={160} />
        </Labelled>
      )}
      <Labelled title="Input">
        <JsonView value={call.input} maxHeight={320} />
      </Labelled>
      {trace.repairs.length > 0 && (
        <Labelled title="Repairs" hint="Made to the arguments before the skill saw them.">
          <Repairs repairs={trace.repairs} />
        </Labelled>
      )}
      {trace.steps.length > 0 && (
        <Labelled title="Steps">
          <Waterfall spans={trace.steps} step={step} />
        </Labelled>
      )}
      {!outcomeFirst && outcome}
      {call.message !== MASK && (
        <Labelled title="Message to the model" hint="Word for word.">
          <CodeBlock code={call.message} maxHeight={320} />
        </Labelled>
      )}
    </div>
  );
}
