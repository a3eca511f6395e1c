import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { formatNumber } from "@/components/ui/format";
import { Link } from "@/components/ui/link";
import type { CeilingPreview } from "@/lib/runtime/settings/preview-ceiling";

const SHOWN = 50;

export function StoppedSkills({
  title,
  skills,
}: {
  title: string;
  skills: CeilingPreview["stopped"];
}): ReactNode {
  if (skills.length === 0) return null;
  return (
    <Callout tone="warning" title={title}>
      <ul className="mt-1 flex flex-col gap-1">
        {skills.slice(0, SHOWN).map(({ name, reasons }) => (
          <li key={name} className="wrap-anywhere">
            <Link href={`/skills/${name}`} className="link mr-1 font-mono">
              {name}
            </Link>{" "}
            {reasons.join(" ")}
          </li>
        ))}
        {skills.length > SHOWN && <li>And {formatNumber(skills.length - SHOWN)} more.</li>}
      </ul>
    </Callout>
  );
}
