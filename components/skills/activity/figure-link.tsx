import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { Link } from "@/components/ui/link";

type Props = { href: string | false; title?: string; className?: string; children: ReactNode };

/** A number that leads to what it counts. With nothing behind it, it is plain and quiet. */
export function FigureLink({ href, title, className, children }: Props): ReactNode {
  if (!href) return <span className="whitespace-nowrap text-muted">{children}</span>;
  return (
    <Link
      href={href}
      title={title}
      className={cn(
        "whitespace-nowrap underline decoration-line-strong decoration-dotted underline-offset-4 hover:decoration-current hover:decoration-solid",
        className,
      )}
    >
      {children}
    </Link>
  );
}
