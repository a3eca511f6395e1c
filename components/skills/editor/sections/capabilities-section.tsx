import type { ReactNode } from "react";
import type { Choices } from "@/components/skills/editor/choices";
import { PathField } from "@/components/skills/editor/path-field";
import { problemAt } from "@/components/skills/editor/problem-at";
import type { SectionProps } from "@/components/skills/editor/section";
import { Section } from "@/components/ui/section";
import { Select } from "@/components/ui/select";
import { Switch } from "@/components/ui/switch";
import { TagInput } from "@/components/ui/tag-input";
import { someOf } from "@/lib/platform/some-of";
import type { Capabilities } from "@/lib/skills/document";
import { findScripts } from "@/lib/skills/scripts/find-scripts";

const LISTS = [
  {
    key: "network",
    label: "Hosts",
    hint: "Such as api.example.com or *.example.com. A step with a full URL needs its host here too.",
  },
  { key: "connections", label: "Connections", hint: undefined },
  { key: "skills", label: "Other skills", hint: undefined },
] as const;

export function CapabilitiesSection({
  draft,
  change,
  problems,
  readOnly,
  choices,
}: SectionProps & { choices: Choices }): ReactNode {
  const { capabilities } = draft;
  const adminProblem = problemAt(problems, "capabilities.admin");
  const scriptsProblem = problemAt(problems, "capabilities.scripts");
  const scripts = findScripts(draft);

  function set(fields: Capabilities): void {
    const kept = Object.entries({ ...capabilities, ...fields }).filter(([, value]) => value !== undefined);
    change({ capabilities: Object.fromEntries(kept) });
  }

  return (
    <Section
      title="Capabilities"
      description="What the skill's code may reach. A step gets the connection that it names."
    >
      {LISTS.map(({ key, label, hint }) => (
        <PathField key={key} label={label} hint={hint} path={`capabilities.${key}`} problems={problems}>
          <TagInput
            placeholder="None"
            value={capabilities[key] ?? []}
            suggestions={key === "network" ? undefined : choices[key]}
            disabled={readOnly}
            onChange={(list) => set({ [key]: list.length > 0 ? list : undefined })}
          />
        </PathField>
      ))}
      <PathField label="Files" path="capabilities.files" problems={problems} className="sm:max-w-56">
        <Select
          value={capabilities.files ?? ""}
          disabled={readOnly}
          onChange={({ target }) => set({ files: (target.value || undefined) as Capabilities["files"] })}
        >
          <option value="">None</option>
          <option value="read">Read</option>
          <option value="write">Read and write</option>
        </Select>
      </PathField>
      {(scripts.length > 0 || capabilities.scripts) && (
        <div data-path="capabilities.scripts">
          <Switch
            label="Let models run its scripts"
            hint={
              scriptsProblem ? (
                <span className="text-danger">{scriptsProblem}</span>
              ) : (
                `They run in the sandbox, and reach only the hosts and connections above. It has ${someOf(scripts) || "none"}.`
              )
            }
            checked={capabilities.scripts ?? false}
            disabled={readOnly}
            onCheckedChange={(on) => set({ scripts: on || undefined })}
          />
        </div>
      )}
      <div data-path="capabilities.admin">
        <Switch
          label="Admin rights"
          hint={
            adminProblem ? (
              <span className="text-danger">{adminProblem}</span>
            ) : (
              "Only an admin can publish a skill that has them."
            )
          }
          checked={capabilities.admin ?? false}
          disabled={readOnly}
          onCheckedChange={(admin) => set({ admin: admin || undefined })}
        />
      </div>
    </Section>
  );
}
