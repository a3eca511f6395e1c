import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { Switch } from "@/components/ui/switch";
import type { ImportedSkill, ImportReport } from "@/lib/authoring/import/report";
import { pluralize } from "@/lib/platform/pluralize";

/** `on` names the skills whose scripts are to be switched on. */
export type Switching = { on: string[]; onChange: (on: string[]) => void };

/** Without `switching`, the skill has been saved. */
export function ScriptsChoice({
  skill,
  switching,
}: {
  skill: ImportedSkill;
  switching?: Switching;
}): ReactNode {
  const { name, scripts } = skill;
  if (!scripts) return null;
  const others = switching?.on.filter((each) => each !== name) ?? [];
  return (
    <div className="flex flex-col gap-1 py-1">
      <details className="text-xs">
        <summary className="w-fit cursor-pointer">
          {pluralize(scripts.paths.length, "script")}
          {!switching && (scripts.on ? ", switched on" : ", switched off")}
        </summary>
        <ul className="font-mono text-muted">
          {scripts.paths.map((path) => (
            <li key={path}>{path}</li>
          ))}
        </ul>
      </details>
      {switching && (
        <Switch
          label={`Let models run the scripts of ${name}`}
          checked={switching.on.includes(name)}
          onCheckedChange={(on) => switching.onChange(on ? [...others, name] : others)}
        />
      )}
    </div>
  );
}

export function AllScriptsChoice({ report, on, onChange }: Switching & { report: ImportReport }): ReactNode {
  const all = report.imported.flatMap(({ name, scripts }) => (scripts ? name : []));
  if (all.length < 2) return null;
  const count = all.filter((name) => on.includes(name)).length;
  return (
    <Checkbox
      label={`Switch on the scripts of all ${all.length} skills`}
      hint="They run in the sandbox. Their packages are installed now."
      checked={count === all.length || (count > 0 && "indeterminate")}
      onCheckedChange={(checked) => onChange(checked ? all : [])}
    />
  );
}
