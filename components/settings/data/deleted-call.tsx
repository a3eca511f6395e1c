import { History } from "lucide-react";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { LinkButton } from "@/components/ui/link-button";

export function DeletedCall({ reason }: { reason: string }): ReactNode {
  return (
    <Card>
      <EmptyState
        as="h1"
        icon={<History />}
        title="This call is no longer kept"
        description={reason}
        action={
          <>
            <LinkButton href="/calls">Recent calls</LinkButton>
            <LinkButton href="/settings/data">Retention</LinkButton>
          </>
        }
      />
    </Card>
  );
}
