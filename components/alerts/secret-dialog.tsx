import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { SecretBox } from "@/components/ui/secret-box";

export function SecretDialog({ secret, onClose }: { secret: string; onClose: () => void }): ReactNode {
  const done = (
    <Button variant="primary" onClick={onClose}>
      Done
    </Button>
  );
  return (
    <Dialog
      open
      persistent
      onOpenChange={onClose}
      title="The signing secret"
      description="Your receiver can check each alert with it and any Standard Webhooks library. Slack does not need it."
      footer={done}
    >
      <SecretBox label="Signing secret" secret={secret} note="It is not shown again." />
    </Dialog>
  );
}
