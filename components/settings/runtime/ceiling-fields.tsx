import type { ReactNode } from "react";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { Switch } from "@/components/ui/switch";
import type { Ceiling } from "@/lib/skills/ceiling";
import { AllowList } from "./allow-list";

const FILE_LEVELS = [
  { value: "write", label: "Read and write" },
  { value: "read", label: "Read" },
  { value: "none", label: "None" },
] as const;

const LISTS = [
  {
    kind: "network",
    label: "Hosts",
    hint: "What a skill may reach by URL, with no connection. Private addresses are always refused.",
    placeholder: "api.example.com, *.example.org",
  },
  {
    kind: "connections",
    label: "Connections",
    hint: "What a skill's steps and code may name.",
    placeholder: "Names of connections",
  },
  {
    kind: "skills",
    label: "Skills",
    hint: "What one skill may call inside another.",
    placeholder: "Names of skills",
  },
] as const;

function Row({ label, hint, children }: { label: string; hint: string; children: ReactNode }): ReactNode {
  return (
    <div className="grid gap-x-8 gap-y-2 border-b pb-4 md:grid-cols-[18rem_minmax(0,32rem)]">
      <div>
        <h3 className="font-medium">{label}</h3>
        <p className="text-muted text-xs">{hint}</p>
      </div>
      <div className="flex min-w-0 flex-col gap-2">{children}</div>
    </div>
  );
}

type Props = {
  ceiling: Ceiling;
  onChange: (ceiling: Ceiling) => void;
  connections: string[];
  errorAt: (path: string) => string | undefined;
  disabled: boolean;
};

export function CeilingFields({ ceiling, onChange, connections, errorAt, disabled }: Props): ReactNode {
  return (
    <>
      {LISTS.map(({ kind, label, hint, placeholder }) => (
        <Row key={kind} label={label} hint={hint}>
          <AllowList
            label={label}
            placeholder={placeholder}
            suggestions={kind === "connections" ? connections : undefined}
            error={errorAt(`capability_ceiling.${kind}`)}
            disabled={disabled}
            value={ceiling[kind]}
            onChange={(names) => onChange({ ...ceiling, [kind]: names })}
          />
        </Row>
      ))}
      <Row label="Files" hint="What a skill may do inside a files connection.">
        <SegmentedControl
          label="Files"
          options={FILE_LEVELS}
          disabled={disabled}
          value={ceiling.files}
          onChange={(files) => onChange({ ...ceiling, files })}
        />
      </Row>
      <Row label="Scripts" hint="A skill's own scripts, which a model runs in the sandbox.">
        <Switch
          label="Allow skills to switch their scripts on"
          disabled={disabled}
          checked={ceiling.scripts}
          onCheckedChange={(scripts) => onChange({ ...ceiling, scripts })}
        />
      </Row>
      <Row label="Admin rights" hint="Only an admin can publish a skill that asks for them.">
        <Switch
          label="Allow skills with admin rights"
          disabled={disabled}
          checked={ceiling.admin}
          onCheckedChange={(admin) => onChange({ ...ceiling, admin })}
        />
      </Row>
    </>
  );
}
