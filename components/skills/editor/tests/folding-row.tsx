import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";

type Props = {
  title: string;
  path: string;
  badges: ReactNode;
  actions: ReactNode;
  isOpen: boolean;
  onToggle: () => void;
  children: ReactNode;
};

export function FoldingRow({ title, path, badges, actions, isOpen, onToggle, children }: Props): ReactNode {
  return (
    <li data-path={path}>
      <div className="flex items-center gap-1 pr-2">
        <button
          type="button"
          aria-expanded={isOpen}
          onClick={onToggle}
          className="flex h-11 min-w-0 flex-1 items-center gap-2 px-4 text-left -outline-offset-2"
        >
          <ChevronRight className={cn("text-muted", isOpen && "rotate-90")} />
          <span className="truncate font-medium">{title}</span>
          <span className="flex shrink-0 gap-1">{badges}</span>
        </button>
        {actions}
      </div>
      {isOpen && <div className="flex flex-col gap-5 px-4 pt-1 pb-4">{children}</div>}
    </li>
  );
}
