import type { ReactNode } from "react";
import { SecretDialog } from "@/components/ui/secret-dialog";

type Props = { agent: string; secret: string; onClose: () => void };

export function KeyDialog({ agent, ...dialog }: Props): ReactNode {
  return (
    <SecretDialog
      title={`The key for ${agent}`}
      description="The agent sends it as a bearer token in the Authorization header."
      label="Agent key"
      {...dialog}
    />
  );
}
