import type { Metadata } from "next";
import type { ReactNode } from "react";
import { currentActor } from "@/app/_server/current-actor";
import { load } from "@/app/_server/load";
import { CreateToken } from "@/components/settings/access/create-token";
import { TokensTable } from "@/components/settings/access/tokens-table";
import { Restricted } from "@/components/shell/restricted";
import { Callout } from "@/components/ui/callout";
import { Section } from "@/components/ui/section";
import { listTokens } from "@/lib/access/tokens/list-tokens";
import { whyNot } from "@/lib/access/why-not";

export const metadata: Metadata = { title: "API tokens" };

export default async function TokensPage(): Promise<ReactNode> {
  const reason = whyNot((await currentActor()).role, listTokens.access)?.message;
  const tokens = reason ? undefined : await load(listTokens, {});
  return (
    <>
      <Section
        title="API tokens"
        description="For scripts and CI that manage Skillyard. Agents have keys of their own."
        actions={<CreateToken />}
        flush
      >
        {reason ? <Restricted reason={reason} /> : <TokensTable tokens={tokens?.items ?? []} />}
      </Section>
      {tokens?.environment_token && (
        <Callout>
          <code className="text-xs">SKILLYARD_ADMIN_TOKEN</code> is set, and also has an admin's rights. To
          revoke it, unset it and restart.
        </Callout>
      )}
    </>
  );
}
