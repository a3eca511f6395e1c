import type { ReactNode } from "react";

type Props = { title: string; hint?: ReactNode; children: ReactNode };

/** One part of a call's story, under its heading. */
export function Labelled({ title, hint, children }: Props): ReactNode {
  return (
    <section className="flex min-w-0 flex-col gap-2">
      <div className="flex flex-wrap items-baseline gap-x-2">
        <h2 className="font-semibold">{title}</h2>
        {hint && <p className="text-muted text-xs">{hint}</p>}
      </div>
      {children}
    </section>
  );
}
