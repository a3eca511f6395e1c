"use client";

import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ConnectionPanel } from "@/components/connections/connection-panel";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import type { ConnectionSummary } from "@/lib/connectors/connection-summary";
import type { Channel, Effect } from "@/lib/skills/document";

export type Choices = { connection: string; effect: Effect; channel?: Channel };

type Props = { choices: Choices; connections: ConnectionSummary[]; onChange: (choices: Choices) => void };

const HOW: Record<string, string> = {
  http: "Each call is a POST of its input to the skill's name.",
  mcp: "Each skill calls the tool of its name.",
};

const CHANNEL_HINTS = {
  "": "A skill with a working stable version gets a draft.",
  stable: "Working stable versions are replaced too.",
  staging: "Stable versions stay as they are.",
  draft: "Agents see no change until you publish.",
};

export function BindChoices({ choices, connections, onChange }: Props): ReactNode {
  const [isAdding, setIsAdding] = useState(false);
  const chosen = connections.find(({ name }) => name === choices.connection);
  return (
    <div className="grid items-start gap-4 rounded-lg border bg-surface p-4 shadow-xs lg:grid-cols-3">
      <Field label="Connection" hint={HOW[chosen?.type ?? ""] ?? "An HTTP service or an MCP server."}>
        <div className="flex gap-2">
          <Select
            className="flex-1"
            value={choices.connection}
            onChange={({ target }) => onChange({ ...choices, connection: target.value })}
          >
            <option value="">Pick a connection</option>
            {connections.map(({ name, type }) => (
              <option key={name} value={name}>
                {name} ({type.toUpperCase()})
              </option>
            ))}
          </Select>
          <Button icon={<Plus />} permission="connections:manage" onClick={() => setIsAdding(true)}>
            Add connection
          </Button>
        </div>
      </Field>
      <Field label="Effect" hint="A skill that declares a stronger one keeps it.">
        <Select
          value={choices.effect}
          onChange={({ target }) => onChange({ ...choices, effect: target.value as Effect })}
        >
          <option value="read">Read: runs at once</option>
          <option value="write">Write: the user confirms</option>
          <option value="destructive">Destructive: an operator approves</option>
        </Select>
      </Field>
      <Field label="Channel" hint={CHANNEL_HINTS[choices.channel ?? ""]}>
        <Select
          value={choices.channel ?? ""}
          onChange={({ target }) => onChange({ ...choices, channel: (target.value as Channel) || undefined })}
        >
          <option value="">Publish new skills</option>
          <option value="stable">Publish all</option>
          <option value="staging">Stage</option>
          <option value="draft">Keep as drafts</option>
        </Select>
      </Field>
      {isAdding && (
        <ConnectionPanel
          onClose={() => setIsAdding(false)}
          onSaved={(connection) => onChange({ ...choices, connection })}
        />
      )}
    </div>
  );
}
