import type { ReactNode } from "react";
import { BEFORE_AND_AFTER } from "@/components/evaluations/results/sides";
import { Totals } from "@/components/evaluations/results/totals";
import { Verdict } from "@/components/evaluations/results/verdict";
import { LinkButton } from "@/components/ui/link-button";
import { Section } from "@/components/ui/section";
import type { Tally } from "@/lib/evaluations/tally";

export function HeldOutReport({ id, tally }: { id: string; tally: Tally }): ReactNode {
  return (
    <Section
      title="On cases that it never saw"
      description="Neither the writing model nor the selection had these."
      actions={
        <LinkButton size="sm" href={`/evaluations/${id}`}>
          See each case
        </LinkButton>
      }
    >
      <Totals tally={tally} sides={BEFORE_AND_AFTER} />
      <Verdict tally={tally} isPartial={false} />
    </Section>
  );
}
