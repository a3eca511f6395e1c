import type { GuardedTerms } from "@/lib/releases/guarded-terms";
import type { RolloutView } from "@/lib/releases/rollout-view";

export type TypedTerms = Pick<RolloutView, "mode" | "auto"> &
  Record<"share" | "margin" | "min_hours", string>;

function asPercent(fraction: number): string {
  return String(Number((fraction * 100).toPrecision(10)));
}

export function typedTerms(rollout: GuardedTerms): TypedTerms {
  return {
    mode: rollout.mode,
    auto: rollout.auto,
    share: rollout.shadows_all_when_quiet ? "" : asPercent(rollout.share),
    margin: asPercent(rollout.margin),
    min_hours: String(rollout.min_hours),
  };
}

/** NaN for what is no number, so that the verb refuses it and names the field. */
function numberIn(text: string): number {
  return Number(text.normalize("NFKC").replace(/%\s*$/, "").trim() || Number.NaN);
}

export function readTerms({
  share,
  margin,
  min_hours,
  ...choices
}: TypedTerms): Pick<RolloutView, "mode" | "auto" | "margin" | "min_hours"> & { share: number | null } {
  return {
    ...choices,
    share: share.trim() ? numberIn(share) / 100 : null,
    margin: numberIn(margin) / 100,
    min_hours: numberIn(min_hours),
  };
}
