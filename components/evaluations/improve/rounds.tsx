"use client";

import type { ReactNode } from "react";
import { EvaluationLine } from "@/components/evaluations/evaluation-line";
import { Badge } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/section";
import type { ImprovementView } from "@/lib/authoring/improve/get-improvement";
import { WordingDiff } from "./wording-diff";

export function Rounds({ improvement: { rounds, before } }: { improvement: ImprovementView }): ReactNode {
  return (
    <Section
      flush
      title="Rounds"
      description="Each wording against the published one, on the cases for selecting. The best is picked by these figures, so they flatter it."
    >
      <ol aria-label="Rounds" className="divide-y">
        {rounds.map(({ wording, selected, evaluation }, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a round is known by its place
          <li key={at} className="px-1 py-1">
            <div className="flex flex-wrap items-center gap-x-3 gap-y-1 px-3 pt-2">
              <span className="font-medium">Round {at + 1}</span>
              {selected && <Badge tone="accent">Selected</Badge>}
              {evaluation && (
                <>
                  <EvaluationLine evaluation={evaluation} />
                  <Link href={`/evaluations/${evaluation.id}`} className="link ml-auto">
                    Cases of round {at + 1}
                  </Link>
                </>
              )}
            </div>
            <Disclosure summary="Its wording">
              <WordingDiff before={before} after={wording} />
            </Disclosure>
          </li>
        ))}
      </ol>
    </Section>
  );
}
