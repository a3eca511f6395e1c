import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { LinkButton } from "@/components/ui/link-button";

const TONES = {
  danger: "bg-danger-soft text-danger",
  warning: "bg-warning-soft text-warning",
  neutral: "bg-hover text-muted",
};

type Props = {
  icon: ReactNode;
  tone: keyof typeof TONES;
  title: ReactNode;
  action: string;
  href: string;
  children: ReactNode;
};

/** One thing that needs a person, and the one place to deal with it. */
export function AttentionRow({ icon, tone, title, action, href, children }: Props): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-x-3 gap-y-1.5 px-4 py-2">
      <span
        className={cn("grid size-7 shrink-0 place-items-center rounded-md max-sm:self-start", TONES[tone])}
      >
        {icon}
      </span>
      <div className="wrap-anywhere min-w-0 flex-1 basis-60">
        <p className="font-medium">{title}</p>
        <p className="line-clamp-2 text-muted text-xs">{children}</p>
      </div>
      <LinkButton size="sm" href={href} className="max-sm:ml-10">
        {action}
      </LinkButton>
    </li>
  );
}
