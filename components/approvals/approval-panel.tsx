import { type ReactNode, Suspense } from "react";
import { CallError } from "@/components/calls/call-error";
import { CallStatusBadge } from "@/components/calls/call-status";
import { LinkedPanel } from "@/components/calls/linked-panel";
import { SentWrites } from "@/components/calls/sent-writes";
import { DefinitionList } from "@/components/ui/definition-list";
import { JsonView } from "@/components/ui/json-view";
import { Labelled } from "@/components/ui/labelled";
import { Link } from "@/components/ui/link";
import { Skeleton } from "@/components/ui/skeleton";
import { Time } from "@/components/ui/time";
import type { ApprovalView } from "@/lib/runtime/approvals/approval-view";
import { DecisionBadge } from "./decision-badge";
import { DecisionForm } from "./decision-form";
import { PrivateApproval } from "./private-approval";

type Fact = { term: string; value: ReactNode };

function factsOf(approval: ApprovalView): Fact[] {
  const { decision, user_request, note } = approval;
  const outcome = decision
    ? [
        { term: "Decided", value: <Time value={approval.decided_at} exact /> },
        { term: "Decided by", value: approval.decided_by },
        { term: "Note", value: note },
        { term: "Outcome", value: <CallStatusBadge status={approval.status} /> },
      ]
    : [{ term: "Expires", value: <Time value={approval.expires_at} /> }];
  const link = (
    <Link href={`/calls/${approval.call_id}`} className="link font-mono text-xs">
      {approval.call_id}
    </Link>
  );
  return [
    { term: "Decision", value: <DecisionBadge {...approval} /> },
    { term: "Agent", value: approval.agent },
    { term: "User", value: approval.user_id },
    ...(user_request && !approval.private ? [{ term: "Their request", value: user_request }] : []),
    { term: "Asked", value: <Time value={approval.started_at} exact /> },
    ...outcome,
    { term: "Call", value: link },
  ];
}

type Props = { callId: string; approval: ApprovalView; dryRun: ReactNode };

export function ApprovalPanel({ callId, approval, dryRun }: Props): ReactNode {
  const isWaiting = !approval.decision;
  const values = (
    <>
      <Labelled title="Input">
        <JsonView value={approval.input} maxHeight={320} />
      </Labelled>
      {isWaiting && (
        <Labelled title="Dry run" hint="The writes that it would make if it ran now.">
          <Suspense fallback={<Skeleton className="h-32" />}>{dryRun}</Suspense>
        </Labelled>
      )}
    </>
  );
  return (
    <LinkedPanel
      key={callId}
      callId={callId}
      title={`${approval.skill} ${approval.version}`}
      description={
        isWaiting &&
        approval.kind === "confirm" &&
        "The agent's user has not confirmed this call. You can decide in their place."
      }
      footer={isWaiting && <DecisionForm callId={callId} canDecide={approval.can_decide} />}
    >
      <DefinitionList items={factsOf(approval)} />
      {approval.decision === "approved" && approval.error && <CallError error={approval.error} />}
      <SentWrites {...approval} />
      {approval.private ? (
        <PrivateApproval callId={callId} isWaiting={isWaiting}>
          {values}
        </PrivateApproval>
      ) : (
        values
      )}
    </LinkedPanel>
  );
}
