import type { ReactNode } from "react";
import { DiffView } from "@/components/ui/diff-view";
import type { Wording } from "@/lib/authoring/improve/wording";

function fieldsOf({ description, not_for, examples, parameters }: Wording): Map<string, string> {
  return new Map([
    ["Description", description],
    ["Not for", not_for.join("\n")],
    ["Examples", examples.join("\n")],
    ...Object.entries(parameters).map(([name, words]): [string, string] => [`Parameter ${name}`, words]),
  ]);
}

export function WordingDiff({ before, after }: { before: Wording; after: Wording }): ReactNode {
  const old = fieldsOf(before);
  return (
    <ul aria-label="Changes" className="flex flex-col gap-4">
      {[...fieldsOf(after)]
        .filter(([label, words]) => words !== old.get(label))
        .map(([label, words]) => (
          <li key={label} className="flex flex-col gap-1.5">
            <p className="wrap-anywhere font-medium">{label}</p>
            <DiffView before={old.get(label) || undefined} after={words} />
          </li>
        ))}
    </ul>
  );
}
