import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { formatNumber } from "@/components/ui/format";
import { pluralize } from "@/lib/platform/pluralize";
import { shorten } from "@/lib/platform/shorten";
import type { LivePreview } from "./use-preview";

const MAX_SHOWN = 20;

export function takesExamples({ result }: LivePreview): boolean {
  return Boolean(result?.ok && result.value.taken_examples.length > 0);
}

/** For the dialog that confirms publishing. */
export function TakenExamples({ preview: { result, stale } }: { preview: LivePreview }): ReactNode {
  if (!result || stale) return null;
  if (!result.ok) {
    return (
      <Callout tone="warning" title="Its effect on search could not be checked">
        {result.message}
      </Callout>
    );
  }
  const { taken_examples: taken, unchecked } = result.value;
  const waiting = unchecked > 0 && (
    <p>{pluralize(unchecked, "request")} could not be checked yet, since the embedding model is busy.</p>
  );
  if (taken.length === 0) return waiting && <Callout>{waiting}</Callout>;
  const whose = taken.length === 1 ? "its" : "their";
  return (
    <Callout
      tone="warning"
      title={`${pluralize(taken.length, "example")} would no longer find ${whose} own skill`}
    >
      <ul aria-label="Examples taken away" className="wrap-anywhere mt-1 flex flex-col gap-1">
        {taken.slice(0, MAX_SHOWN).map(({ query, from, to }) => (
          <li key={`${from} ${query}`}>
            “{shorten(query, 200)}” is an example of <span className="font-mono">{from}</span>, and would find{" "}
            {to ? <span className="font-mono">{to}</span> : "nothing"}.
          </li>
        ))}
        {taken.length > MAX_SHOWN && <li>And {formatNumber(taken.length - MAX_SHOWN)} more.</li>}
      </ul>
      {waiting}
    </Callout>
  );
}
