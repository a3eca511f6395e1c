"use client";
import { Check, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { decideApprovalAction } from "@/app/(console)/approvals/actions";
import { writeWarning } from "@/components/calls/sent-writes";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useAction } from "@/components/ui/use-action";
import { useUrlState } from "@/components/ui/use-url-state";
import type { CallView } from "@/lib/calls/get-call";
import type { Decision } from "@/lib/runtime/approvals/settle-approval";

function announce({ decision }: Decision, call: CallView): void {
  const { skill, error } = call;
  const warning = writeWarning(call);
  if (decision === "deny") toast.success(`Denied. ${skill} did not run.`);
  else if (warning) {
    const description = `See what went out under History, before it is run again. ${error?.message ?? ""}`;
    toast.warning(`Approved ${skill}. ${warning}.`, {
      description,
      duration: Number.POSITIVE_INFINITY,
      closeButton: true,
    });
  } else if (error) toast.error(`Approved, but ${skill} failed.`, { description: error.message });
  else toast.success(`Approved. ${skill} has run.`);
}

export function DecisionForm({ callId, canDecide }: { callId: string; canDecide: boolean }): ReactNode {
  const url = useUrlState("call");
  const [note, setNote] = useState("");
  const [chosen, setChosen] = useState<Decision["decision"]>();
  const action = useAction(decideApprovalAction, { refresh: false });

  async function decide(decision: Decision["decision"]): Promise<void> {
    setChosen(decision);
    const result = await action.run({ call_id: callId, decision, note: note.trim() || undefined });
    if (result.ok) announce({ decision }, result.value);
    // After a 409, someone else has decided, and the list must show that too.
    if (result.ok || result.status === 409) url.set({ call: null });
  }

  const busy = action.pending || url.pending;
  const control = (decision: Decision["decision"]) => ({
    permission: "approvals:decide" as const,
    disabledReason: !canDecide && "Only the approvers that its team has named, or an admin, can decide it.",
    pending: busy && chosen === decision,
    disabled: busy && chosen !== decision,
    onClick: () => decide(decision),
  });
  return (
    <>
      <Field label="Note" hideLabel error={action.errorAt("note")} className="flex-1 basis-72">
        <Input
          value={note}
          maxLength={500}
          placeholder="Optional note. On a denial, the model is told it."
          onChange={({ target }) => setNote(target.value)}
        />
      </Field>
      <Button icon={<X />} {...control("deny")}>
        Deny
      </Button>
      <Button icon={<Check />} variant="primary" {...control("approve")}>
        Approve
      </Button>
    </>
  );
}
