import type { ReactNode } from "react";
import { load } from "@/app/_server/load";
import { Callout } from "@/components/ui/callout";
import { LinkButton } from "@/components/ui/link-button";
import { listUnbound } from "@/lib/authoring/executors/list-unbound";

const NAMED = 3;

/** Says so when this skill, or else any skill, needs an executor. */
export async function ExecutorNotice({ name }: { name?: string }): Promise<ReactNode> {
  const { items, next_cursor: more } = await load(listUnbound, { name, limit: NAMED });
  if (items.length === 0) return null;
  const subject = items.length === 1 ? "A skill needs" : "Some skills need";
  return (
    <Callout
      tone="warning"
      title={`${name ? "This skill needs" : subject} an executor`}
      action={
        <LinkButton size="sm" href={name ? `/skills/~bind?name=${name}` : "/skills/~bind"}>
          Bind to a connection
        </LinkButton>
      }
    >
      <p className="wrap-anywhere">
        {name
          ? "Its latest version has nothing to run here, so a call to it fails. Bind it, or give it steps or code."
          : `${items.map((item) => item.name).join(", ")}${more ? " and more" : ""}`}
      </p>
    </Callout>
  );
}
