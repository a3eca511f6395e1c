import { FolderDown } from "lucide-react";
import type { ReactNode } from "react";
import { buttonStyle } from "@/components/ui/button-style";

/** Downloads one skill, or else the library, as a zip of folders. */
export function ExportLink({ name }: { name?: string }): ReactNode {
  return (
    <a
      download
      href={name ? `/skills/~export?names=${name}` : "/skills/~export"}
      className={buttonStyle({ variant: name ? "ghost" : "secondary" })}
    >
      <FolderDown />
      {name ? "Export" : "Export all"}
    </a>
  );
}
