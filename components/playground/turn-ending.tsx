import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { LinkButton } from "@/components/ui/link-button";
import type { FinishReason, LoopError } from "@/lib/chat/events";
import { callsOf } from "@/lib/playground/conversation";
import type { TurnView } from "@/lib/playground/conversation-view";

const FAILURES: Record<LoopError["kind"], string> = {
  no_model: "No model is connected",
  budget_spent: "The day's budget is spent",
  provider_key: "The provider refused the key",
  provider_rate_limit: "The provider's limit was reached",
  provider_timeout: "The model took too long",
  provider_refused: "The provider refused the request",
  provider_failed: "The provider failed",
  cut_off: "The answer was cut off",
  round_limit: "The model did not finish",
  cancelled: "Stopped",
};

const EARLY_ENDS: Partial<Record<FinishReason, string>> = {
  length: "The answer reached the model's limit on length. Ask it to go on.",
  content_filter: "The provider's content filter ended this answer.",
};

/** `onResume` is given only where the turn can go on now. */
type Props = { turn: TurnView; hasModel: boolean; onResume: (() => void) | undefined };

export function TurnEnding({ turn, hasModel, onResume }: Props): ReactNode {
  const { end, rounds } = turn;
  const resume = (label: string): ReactNode =>
    onResume && (
      <Button size="sm" onClick={onResume}>
        {label}
      </Button>
    );
  const note = (text: string, label: string): ReactNode => (
    <p className="flex flex-wrap items-center gap-2 text-muted">
      {text} {resume(label)}
    </p>
  );

  switch (end.status) {
    case "running":
      return (
        <p role="status" className="flex items-center gap-2 text-muted">
          <LoaderCircle className="animate-spin" /> Working…
        </p>
      );
    case "waiting":
      return (
        !callsOf(turn).some(({ approval }) => approval) &&
        note("The model has not been told yet.", "Continue")
      );
    case "interrupted":
      return (
        <Callout tone="warning" title="This turn was interrupted">
          Check the call log for what ran, then send the message again.
        </Callout>
      );
    case "finished": {
      const warning = EARLY_ENDS[end.reason] ?? (!rounds.at(-1)?.text && "The model answered with no text.");
      return warning && <Callout tone="warning">{warning}</Callout>;
    }
    case "failed": {
      const { kind, message, transient } = end.error;
      if (kind === "cancelled") return note("Stopped.", "Continue");
      if (kind === "no_model")
        return hasModel ? onResume && note("A model is connected now.", "Ask it") : null;
      return (
        <Callout tone="danger" title={FAILURES[kind]} className="wrap-anywhere">
          {message}
          {onResume && (
            <div className="mt-2 flex flex-wrap gap-2">
              {resume("Retry")}
              {!transient && (
                <LinkButton size="sm" href="/connections">
                  Connections
                </LinkButton>
              )}
            </div>
          )}
        </Callout>
      );
    }
  }
}
