import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { Link } from "@/components/ui/link";
import { LinkButton } from "@/components/ui/link-button";
import { pluralize } from "@/lib/platform/pluralize";
import type { Deprecation } from "@/lib/releases/get-deprecation";

export function DeprecationBanner({ name, redirect, callers }: Deprecation & { name: string }): ReactNode {
  if (!redirect) return null;
  return (
    <Callout
      tone="warning"
      title={
        <span className="wrap-anywhere">
          {redirect.merged ? "Merged into" : "Deprecated in favour of"}{" "}
          <Link href={`/skills/${redirect.successor}`} className="font-mono underline">
            {redirect.successor}
          </Link>
        </span>
      }
      action={
        <LinkButton size="sm" href={`/skills/${name}/versions#deprecation`}>
          Manage
        </LinkButton>
      }
    >
      Agents' calls run the successor, and not the steps here.{" "}
      {callers.length > 0 &&
        `${pluralize(callers.length, "agent still uses", "agents still use")} the old name.`}
    </Callout>
  );
}
