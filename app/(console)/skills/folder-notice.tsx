import type { ReactNode } from "react";
import { load } from "@/app/_server/load";
import { Callout } from "@/components/ui/callout";
import { formatNumber } from "@/components/ui/format";
import { LinkButton } from "@/components/ui/link-button";
import { listFolders } from "@/lib/authoring/folder/list-folders";

const NAMED = 3;

/** Says so when a folder of the skills directory needs a person. */
export async function FolderNotice(): Promise<ReactNode> {
  const { items, needing_attention: count } = await load(listFolders, { limit: NAMED });
  if (count === 0) return null;
  const paths = items.slice(0, count).map(({ path }) => path);
  return (
    <Callout
      tone="warning"
      title={
        count === 1 ? "1 skill folder needs attention" : `${formatNumber(count)} skill folders need attention`
      }
      action={
        <LinkButton size="sm" href="/settings/folder">
          See why
        </LinkButton>
      }
    >
      <p className="wrap-anywhere">
        {paths.join(", ")}
        {count > NAMED && ` and ${formatNumber(count - NAMED)} more`}
      </p>
    </Callout>
  );
}
