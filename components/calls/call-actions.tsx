"use client";

import { FlaskConical, Pin, RotateCw } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { pinCallAction } from "@/app/(console)/calls/actions";
import { addCaseFromCallAction } from "@/app/(console)/evaluations/cases/actions";
import { AddAsCase } from "@/components/evaluations/cases/add-as-case";
import { Button } from "@/components/ui/button";
import { LinkButton } from "@/components/ui/link-button";
import { useAction } from "@/components/ui/use-action";
import { type PinKind, whyNotPinnable } from "@/lib/authoring/pinning/pinnable";
import type { CallView } from "@/lib/calls/get-call";
import { isOfASkill } from "@/lib/calls/is-of-a-skill";
import { inWords } from "@/lib/platform/message";
import { MASK } from "@/lib/platform/scrub";
import { shorten } from "@/lib/platform/shorten";

function PinButton({ call, kind, icon }: { call: CallView; kind: PinKind; icon: ReactNode }): ReactNode {
  const router = useRouter();
  const pin = useAction(pinCallAction, {
    refresh: false,
    onSuccess: ({ name, version, left_out }) =>
      toast.success(`Added the ${kind} to draft ${version} of ${name}.`, {
        description:
          left_out.length > 0 && `It ignores what differs between runs: ${shorten(left_out.join(", "), 200)}`,
        action: { label: "Open", onClick: () => router.push(`/skills/${name}?tab=tests`) },
        // An open side panel turns pointer events off for the rest of the page.
        className: "pointer-events-auto",
        duration: 8_000,
      }),
  });
  return (
    <Button
      icon={icon}
      permission="skills:edit"
      disabledReason={whyNotPinnable(call, kind)?.message}
      pending={pin.pending}
      onClick={() => pin.run({ id: call.call_id, as: kind })}
    >
      Pin as {kind}
    </Button>
  );
}

function whyNoCase(call: CallView): string | undefined {
  if (call.private || call.user_request === MASK) return inWords("case.private");
  return call.user_request?.trim() ? undefined : inWords("case.no_request");
}

export function CallActions({ call }: { call: CallView }): ReactNode {
  if (!isOfASkill(call)) return null;
  return (
    <>
      <PinButton call={call} kind="example" icon={<Pin />} />
      <PinButton call={call} kind="test" icon={<FlaskConical />} />
      <AddAsCase
        called={call.skill}
        disabledReason={whyNoCase(call)}
        add={(skill) => addCaseFromCallAction({ id: call.call_id, skill })}
      />
      <LinkButton
        href={`/skills/${call.skill}/try?from=${call.call_id}`}
        icon={<RotateCw />}
        permission="skills:run"
      >
        Try again
      </LinkButton>
    </>
  );
}
