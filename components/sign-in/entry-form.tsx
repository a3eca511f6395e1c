"use client";

import { type ReactNode, useSyncExternalStore } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";

type Props = {
  submitLabel: string;
  pending: boolean;
  problem: string | undefined;
  onSubmit: (field: (name: string) => string) => void;
  children: ReactNode;
};

const neverChanges = (): (() => void) => () => {};

/** Password managers fill these forms before React starts, so values are read from the form itself. */
export function EntryForm({ submitLabel, pending, problem, onSubmit, children }: Props): ReactNode {
  const hydrated = useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
  return (
    <form
      method="post"
      className="flex flex-col gap-4"
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        onSubmit((name) => String(data.get(name) ?? ""));
      }}
    >
      {children}
      {problem && !pending && <Callout tone="danger">{problem}</Callout>}
      <Button type="submit" variant="primary" className="mt-1 h-9" disabled={!hydrated} pending={pending}>
        {submitLabel}
      </Button>
    </form>
  );
}
