"use client";

import { Upload } from "lucide-react";
import { type ReactNode, useState } from "react";
import { importToolsAction } from "@/app/(console)/connections/[name]/tools/actions";
import { AgentChoice } from "@/components/skills/import/agent-choice";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { type Column, DataTable } from "@/components/ui/data-table";
import { Section } from "@/components/ui/section";
import { useAction } from "@/components/ui/use-action";
import type { ToolRow } from "@/lib/authoring/mcp-servers/tool-row";
import { pluralize } from "@/lib/platform/pluralize";
import { TOOL_COLUMN } from "./tool-column";

type Props = { connection: string; tools: ToolRow[]; agents: string[] };

const HINTS = { read: "It only reads", write: "", destructive: "It is destructive" };

export function NewTools({ connection, tools, agents }: Props): ReactNode {
  const [unticked, setUnticked] = useState<string[]>([]);
  const [marked, setMarked] = useState<string[]>([]);
  const [granted, setGranted] = useState<string[]>([]);
  const importing = useAction(importToolsAction, {
    success: ({ imported }) => `Imported ${pluralize(imported.length, "tool")}`,
  });
  const readable = tools.filter(({ status }) => status === "new").map(({ tool }) => tool);
  const selected = readable.filter((tool) => !unticked.includes(tool));
  const hinted = tools.filter(({ hint }) => hint === "read").map(({ tool }) => tool);

  const columns: Column<ToolRow>[] = [
    TOOL_COLUMN,
    {
      id: "hint",
      header: "The server says",
      hideBelow: "md",
      cell: ({ hint }) => HINTS[hint ?? "write"] || "–",
    },
    {
      id: "reads",
      header: "Only reads",
      csv: ({ tool }) => marked.includes(tool),
      cell: ({ tool, status, hint }) =>
        status === "unreadable" ? (
          <Badge tone="danger">Unreadable</Badge>
        ) : (
          <Checkbox
            hideLabel
            label={`${tool} only reads`}
            checked={marked.includes(tool)}
            disabled={hint === "destructive"}
            onCheckedChange={(on) =>
              setMarked(on ? [...marked, tool] : marked.filter((other) => other !== tool))
            }
          />
        ),
    },
  ];
  const reading = marked.filter((tool) => selected.includes(tool));
  return (
    <Section
      title="Not imported"
      description="A tool counts as a write, and needs its user's confirmation, unless you say that it only reads."
      actions={
        <>
          {hinted.length > 0 && (
            <Button onClick={() => setMarked([...new Set([...marked, ...hinted])])}>
              Trust the server on reads
            </Button>
          )}
          <Button
            variant="primary"
            icon={<Upload />}
            permission="skills:edit"
            disabledReason={selected.length === 0 ? "Select a tool first." : undefined}
            pending={importing.pending}
            onClick={() =>
              importing.run({ name: connection, tools: selected, reading, allowed_agents: granted })
            }
          >
            Import {pluralize(selected.length, "tool")}
          </Button>
        </>
      }
    >
      <AgentChoice agents={agents} granted={granted} onChange={setGranted} />
      <DataTable
        label="Tools that are not imported"
        rows={tools}
        rowKey={({ tool }) => tool}
        columns={columns}
        selection={{
          selected,
          onChange: (ticked) => setUnticked(readable.filter((tool) => !ticked.includes(tool))),
        }}
      />
    </Section>
  );
}
