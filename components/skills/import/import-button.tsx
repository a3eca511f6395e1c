import { Upload } from "lucide-react";
import type { ReactNode } from "react";
import { LinkButton } from "@/components/ui/link-button";

export function ImportButton(): ReactNode {
  return (
    <LinkButton href="/skills/~import" icon={<Upload />} permission="skills:edit">
      Import
    </LinkButton>
  );
}
