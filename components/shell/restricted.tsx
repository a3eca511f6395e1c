import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { EmptyState } from "@/components/ui/empty-state";
import { LinkButton } from "@/components/ui/link-button";

export function Restricted({ reason }: { reason: string }): ReactNode {
  return (
    <EmptyState
      icon={<Lock />}
      title="Your role cannot see this"
      description={reason}
      action={<LinkButton href="/settings/roles">See what each role may do</LinkButton>}
    />
  );
}
