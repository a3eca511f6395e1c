import type { ReactNode } from "react";
import { CTX_MEMBERS } from "./ctx-members";

export function CtxReference(): ReactNode {
  return (
    <details className="rounded-lg border bg-surface shadow-xs">
      <summary className="rounded-lg px-4 py-3 font-medium">
        What <code className="font-mono">ctx</code> offers
      </summary>
      <p className="border-t px-4 py-3 text-muted">
        Code has no packages, no Node modules and no <code className="font-mono">fetch</code>. It reaches the
        outside through <code className="font-mono">ctx</code>, within the skill's capabilities.
      </p>
      <dl className="grid gap-x-6 border-t px-4 py-3 sm:grid-cols-2 sm:gap-y-2">
        {CTX_MEMBERS.map(({ name, call, summary }) => (
          <div key={name} className="contents">
            <dt className="wrap-anywhere font-mono text-xs leading-5">
              <span className="text-accent">{name}</span>
              {call}
            </dt>
            <dd className="text-muted max-sm:mb-2">{summary}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
