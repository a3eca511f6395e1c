import type { ReactNode } from "react";
import { CONTEXT_MEMBERS } from "./context-members";
import { CTX_MEMBERS } from "./ctx-members";

const IN_TYPESCRIPT =
  "Code has no packages, no Node modules and no fetch. It reaches the outside through ctx, within the skill's capabilities.";
const IN_PYTHON =
  "These work with or without await. HTTP clients such as requests, httpx and urllib work as they are, within the skill's capabilities. List packages in requirements.txt. What the code prints goes to the trace.";

export function CtxReference({ isPython }: { isPython: boolean }): ReactNode {
  return (
    <details className="rounded-lg border bg-surface shadow-xs">
      <summary className="rounded-lg px-4 py-3 font-medium">
        What <code className="font-mono">{isPython ? "context" : "ctx"}</code> offers
      </summary>
      <p className="border-t px-4 py-3 text-muted">{isPython ? IN_PYTHON : IN_TYPESCRIPT}</p>
      <dl className="grid gap-x-6 border-t px-4 py-3 sm:grid-cols-2 sm:gap-y-2">
        {(isPython ? CONTEXT_MEMBERS : CTX_MEMBERS).map(({ name, call, summary }) => (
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
