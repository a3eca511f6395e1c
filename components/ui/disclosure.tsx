import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { cn } from "./cn";

type Props = { summary: ReactNode; defaultOpen?: boolean; className?: string; children: ReactNode };

/** Its body is rendered only while it is open, since it may be a long request. */
export function Disclosure({ summary, defaultOpen = false, className, children }: Props): ReactNode {
  const [chosen, setChosen] = useState<boolean>();
  const isOpen = chosen ?? defaultOpen;
  return (
    <div className={cn("min-w-0", className)}>
      <button
        type="button"
        aria-expanded={isOpen}
        className="flex w-full min-w-0 items-center gap-2 rounded-lg px-3 py-2 text-left -outline-offset-2 hover:bg-subtle"
        onClick={() => setChosen(!isOpen)}
      >
        <ChevronRight className={cn("text-muted", isOpen && "rotate-90")} />
        {summary}
      </button>
      {isOpen && <div className="flex min-w-0 flex-col gap-3 px-3 pt-1 pb-3">{children}</div>}
    </div>
  );
}
