import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { LinkButton } from "@/components/ui/link-button";
import { pluralize } from "@/lib/platform/pluralize";
import { type BindRow, BindTable } from "./bind-table";

type Props = { rows: BindRow[]; hasMore: boolean; onMore: () => void };

export function BindReport({ rows, hasMore, onMore }: Props): ReactNode {
  const bound = rows.filter(({ outcome }) => outcome === "bound");
  const held = bound.filter(({ why }) => why).length;
  const ungranted = bound.filter(({ allowed_agents }) => allowed_agents?.length === 0).length;
  return (
    <div className="flex flex-col gap-3">
      <div role="status">
        <Callout
          tone={bound.length === rows.length && held === 0 ? "success" : "warning"}
          title={`Bound ${bound.length} of ${pluralize(rows.length, "skill")}`}
          action={
            <>
              {hasMore && (
                <Button size="sm" onClick={onMore}>
                  Bind more
                </Button>
              )}
              <LinkButton size="sm" href="/skills">
                Go to skills
              </LinkButton>
            </>
          }
        >
          {held > 0 && <p>Held back as drafts: {held}. Each row says why.</p>}
          {ungranted > 0 && <p>Not granted to any agent yet: {ungranted}.</p>}
        </Callout>
      </div>
      <BindTable label="Results" rows={rows} />
    </div>
  );
}
