"use client";

import type { ReactNode } from "react";
import { Callout } from "@/components/ui/callout";
import { CodeBlock } from "@/components/ui/code-block";
import { FilterBar } from "@/components/ui/filter-bar";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { useUrlTab } from "@/components/ui/url-tabs";
import { KEY_VARIABLE } from "@/lib/access/agents/snippets/snippet-request";

const CLIENTS = [
  {
    value: "claude-code",
    label: "Claude Code",
    file: ".mcp.json",
    list: "mcpServers",
    type: "http",
    env: "",
  },
  {
    value: "cursor",
    label: "Cursor",
    file: ".cursor/mcp.json",
    list: "mcpServers",
    type: undefined,
    env: "env:",
  },
  {
    value: "vs-code",
    label: "VS Code",
    file: ".vscode/mcp.json",
    list: "servers",
    type: "http",
    env: "env:",
  },
] as const;

const MODES = [
  { value: "all", label: "Every skill" },
  { value: "search", label: "Search first" },
] as const;

const MODE_NOTES = {
  all: "Each of this agent's skills is a tool. Past a few dozen skills, Search first takes less of the model's context.",
  search: "The model holds only the built-in tools, and looks this agent's skills up when it needs one.",
};

type Props = { origin: string; roles: string[] };

export function McpSettings({ origin, roles }: Props): ReactNode {
  const [chosen, setClient] = useUrlTab(
    CLIENTS.map(({ value }) => value),
    "client",
  );
  const [mode, setMode] = useUrlTab(
    MODES.map(({ value }) => value),
    "mode",
  );
  const { label, file, list, type, env } = CLIENTS.find(({ value }) => value === chosen) ?? CLIENTS[0];
  const skillyard = {
    type,
    url: new URL(mode === "search" ? "/api/mcp?mode=search" : "/api/mcp", origin).href,
    headers: { Authorization: `Bearer \${${env}${KEY_VARIABLE}}` },
  };
  return (
    <div className="flex max-w-4xl flex-col gap-3">
      <FilterBar>
        <SegmentedControl label="Client" options={CLIENTS} value={chosen} onChange={setClient} />
        <SegmentedControl label="Tools" options={MODES} value={mode} onChange={setMode} />
      </FilterBar>
      <p className="text-muted text-sm">{MODE_NOTES[mode]}</p>
      <CodeBlock
        title={`1. Save this in your project as ${file}`}
        language="json"
        code={JSON.stringify({ [list]: { skillyard } }, null, 2)}
      />
      <CodeBlock
        title={`2. Set the key, then start ${label} there`}
        code={`export ${KEY_VARIABLE}=sy_agent_…`}
      />
      {roles.length > 0 && (
        <Callout title="Skills that ask for a role stay hidden">
          To get them, add the header X-User-Roles with any of this agent's roles:{" "}
          <span className="wrap-anywhere font-mono">{roles.join(", ")}</span>
        </Callout>
      )}
    </div>
  );
}
