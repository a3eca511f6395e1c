import { z } from "zod";
import { demand, verb } from "@/lib/access/verb";
import type { ImportedSkill, ImportReport } from "@/lib/authoring/import/report";
import { storeEntries } from "@/lib/authoring/import/store-entries";
import { MAX_TOOLS } from "@/lib/connectors/mcp/list-tools";
import type { ImportEntry } from "@/lib/formats/import/entry";
import type { RuntimeServices } from "@/lib/runtime/services";
import { agentGrantSchema, CHANNELS, type Step } from "@/lib/skills/document";
import { ownApproval, ownEffect } from "@/lib/skills/effect";
import type { Comparison } from "./compare-tool";
import { type NewTool, surveyServer } from "./survey-server";
import { callOf, withSnapshot } from "./tool-snapshot";

const toolNames = z.array(z.string().max(1_000)).max(MAX_TOOLS);

function entryOf({ snapshot, entry, name }: NewTool, connection: string, isReading: boolean): ImportEntry {
  const { needs_executor: _mark, ...document } = entry.document;
  const warnings = [...entry.warnings];
  if (name !== snapshot.name)
    warnings.push(`"${snapshot.name}" is not a valid and free name, so the skill is "${name}".`);
  const step: Step = { id: "run", connection, ...callOf(snapshot.name) };
  // A hint may ask for more care, and never for less.
  if (snapshot.hint === "destructive") step.effect = "destructive";
  else if (isReading) step.effect = "read";
  if (isReading && step.effect !== "read")
    warnings.push("The server calls it destructive, so it was not marked as reading.");
  return {
    source: snapshot.name,
    format: "mcp",
    document: withSnapshot({ ...document, name, steps: [step], metadata: {} }, snapshot),
    writtenName: name,
    warnings,
  };
}

function alreadyImported({ known: { tool, skill, latest, definition }, row }: Comparison): ImportedSkill {
  return {
    name: skill.name,
    version: latest.version,
    description: definition.description,
    source: tool,
    format: "mcp",
    outcome: "unchanged",
    why: row.status === "changed" ? "The server has changed it. A refresh brings that as a draft." : row.why,
    effect: ownEffect(definition),
    approval: ownApproval(definition),
    needs_executor: false,
  };
}

/** Makes a skill of each tool that has none. It never changes one that is there. */
export const importTools = verb({
  access: "skills:edit",
  input: z.strictObject({
    name: z.string().max(200),
    tools: toolNames.optional().describe("The server's names for them. Left out, all."),
    reading: toolNames.default([]).describe("The tools that only read, and so run without approval."),
    channel: z.enum(CHANNELS).optional().describe("Left out, stable."),
    allowed_agents: z.array(agentGrantSchema).max(1_000).optional().describe("Left out, none."),
    dry_run: z.boolean().default(false),
  }),
  run: async (
    services: RuntimeServices,
    actor,
    { name, tools, reading, ...options },
  ): Promise<ImportReport> => {
    demand(actor, "skills:grant");
    const { compared, fresh, unreadable } = await surveyServer(services, name);
    const [picked, readers] = [tools && new Set(tools), new Set(reading)];
    const isPicked = (tool: string): boolean => picked?.has(tool) ?? true;
    const present = compared.filter(({ row }) => row.status !== "removed");
    const listed = new Set([
      ...present.map(({ row }) => row.tool),
      ...fresh.map(({ snapshot }) => snapshot.name),
      ...unreadable.map(({ source }) => source),
    ]);
    const unknown = [...new Set([...(tools ?? []), ...reading])]
      .filter((tool) => !listed.has(tool))
      .map((tool) => ({ source: tool, message: `"${name}" lists no tool of this name.` }));
    const entries = fresh
      .filter(({ snapshot }) => isPicked(snapshot.name))
      .map((tool) => entryOf(tool, name, readers.has(tool.snapshot.name)));
    const rejected = [...unreadable.filter(({ source }) => isPicked(source)), ...unknown];
    const report = await storeEntries(
      services,
      actor,
      { entries, rejected },
      { ...options, source: `mcp:${name}` },
    );
    const known = present.filter(({ row }) => isPicked(row.tool)).map(alreadyImported);
    return { ...report, imported: [...report.imported, ...known] };
  },
});
