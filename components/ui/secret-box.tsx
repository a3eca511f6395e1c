import type { ReactNode } from "react";
import { Callout } from "./callout";
import { CopyButton } from "./copy-button";

type Props = { secret: string; label?: string; note?: string };

const HASHED = "Skillyard keeps only a hash, so it cannot be shown again.";

export function SecretBox({ secret, label = "Secret", note = HASHED }: Props): ReactNode {
  return (
    <div className="flex flex-col gap-3">
      <div className="flex items-center gap-2 rounded-lg border bg-subtle py-2 pr-1.5 pl-3">
        <output aria-label={label} className="min-w-0 flex-1 select-all break-all font-mono text-xs">
          {secret}
        </output>
        <CopyButton text={secret} />
      </div>
      <Callout tone="warning">Copy it now. {note}</Callout>
    </div>
  );
}
