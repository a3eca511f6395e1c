import type { ReactNode } from "react";
import { Link } from "./link";

type Props = { name: string; href?: string; badge?: ReactNode; detail?: string };

/** A name over one line about it, both cut to the cell's width. */
export function NameCell({ name, href, badge, detail }: Props): ReactNode {
  return (
    <>
      <div className="flex items-center gap-2">
        <span className="truncate font-medium font-mono" title={name}>
          {href ? (
            <Link href={href} className="hover:underline">
              {name}
            </Link>
          ) : (
            name
          )}
        </span>
        {badge}
      </div>
      {detail && <div className="truncate font-normal text-muted text-xs">{detail}</div>}
    </>
  );
}
