import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import type { ServeAs } from "@/lib/skills/document";

const USES = {
  resource: "read this resource at",
  template: "read the addresses that fit",
  prompt: "get this prompt as",
};

export function ServedNotice({ kind, address }: ServeAs): ReactNode {
  return (
    <Callout>
      <p className="wrap-anywhere">
        MCP clients {USES[kind]} <span className="font-medium font-mono">{address}</span>. It is not offered
        as a tool, in search or in chat.
      </p>
    </Callout>
  );
}
