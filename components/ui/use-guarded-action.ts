import { pick } from "es-toolkit";
import { useState } from "react";
import { toast } from "sonner";
import type { Fields } from "@/lib/platform/guard-fields";
import type { ActionFailure, ActionResult } from "./action-result";
import type { TheirChange } from "./stale-notice";
import { type Action, type ActionOptions, useAction } from "./use-action";

type Options<Seen, Value> = ActionOptions<Value> & {
  /** What the form was filled from. Undefined for something new. */
  opened: Seen;
  /** What a save has stored, for a form that stays open. */
  saved?: (value: Value) => Seen;
  /** Lays what was typed over someone else's change. */
  onStale?: (current: NonNullable<Seen>, before: NonNullable<Seen>) => void;
};

export type GuardedAction<Input, Seen, Value> = Action<[input: Input, only?: string[]], Value> & {
  /** What the next save takes to be stored. */
  seen: Seen;
  setSeen: (seen: Seen) => void;
  /** For a `StaleNotice`. */
  theirChange: TheirChange | undefined;
};

/**
 * A save that never overwrites what its form has not shown. `only` names the fields to guard, where it leaves the
 * others alone.
 */
export function useGuardedAction<
  Input extends { if_match?: string | Fields },
  Seen extends Fields | undefined,
  Value,
>(
  action: (input: Input) => Promise<ActionResult<Value>>,
  { opened, saved, onStale, onSuccess, onFailure, quiet, ...options }: Options<Seen, Value>,
): GuardedAction<Input, Seen, Value> {
  const [seen, setSeen] = useState(opened);
  const [theirChange, setTheirChange] = useState<TheirChange>();

  function catchUp(failure: ActionFailure): void {
    if (!failure.current || !seen) {
      if (!quiet) toast.error(failure.message, { id: failure.message });
      onFailure?.(failure);
      return;
    }
    const current = pick(failure.current, Object.keys(seen)) as NonNullable<Seen>;
    setTheirChange({ before: seen, after: current });
    setSeen(current);
    onStale?.(current, seen);
  }

  const save = useAction(
    (input: Input, only?: string[]) => action({ ...input, if_match: seen && only ? pick(seen, only) : seen }),
    {
      ...options,
      quiet: true,
      onFailure: catchUp,
      onSuccess: (value) => {
        setTheirChange(undefined);
        if (saved) setSeen(saved(value));
        onSuccess?.(value);
      },
    },
  );
  return { ...save, failure: save.failure?.current ? undefined : save.failure, seen, setSeen, theirChange };
}
