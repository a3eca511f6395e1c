import { setImmediate as nextTurn } from "node:timers/promises";
import { findErrors } from "@/lib/authoring/checks/check-skill";
import { askForTools } from "@/lib/connectors/mcp/ask-for-tools";
import type { Rejection } from "@/lib/formats/import/entry";
import { describeProblems } from "@/lib/platform/refusal";
import type { RuntimeServices } from "@/lib/runtime/services";
import { type Comparison, compareTool, leftAlone } from "./compare-tool";
import { findToolSkills } from "./find-tool-skills";
import { nameTools } from "./name-tools";
import type { ToolRow } from "./tool-row";
import { readServerTool, type ServerTool } from "./tool-snapshot";

const TOOLS_PER_TURN = 50;
const GONE =
  "The server no longer lists it, so calls will fail. Archive the skill, or point it at another tool.";

/** `name` is the one that its skill would get. */
export type NewTool = ServerTool & { name: string };

export type Survey = { compared: Comparison[]; fresh: NewTool[]; unreadable: Rejection[] };

/** Calls are served in between. */
async function* paced<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  let count = 0;
  for (const item of items) {
    if (++count % TOOLS_PER_TURN === 0) await nextTurn();
    yield item;
  }
}

/** Sets what a server offers now against the skills that were made from it. It saves nothing. */
export async function surveyServer(
  { connections, db }: RuntimeServices,
  connection: string,
): Promise<Survey> {
  const offered = new Map<string, ServerTool | Rejection>();
  for await (const [index, raw] of paced((await askForTools(connections, connection)).entries())) {
    const read = readServerTool(raw, index);
    const tool = "snapshot" in read ? read.snapshot.name : read.source;
    const twice = { source: tool, message: "The server lists two tools of this name." };
    offered.set(tool, offered.has(tool) ? twice : read);
  }

  const survey: Survey = { compared: [], fresh: [], unreadable: [] };
  for await (const known of paced(await findToolSkills(db, connection))) {
    const now = offered.get(known.tool);
    if (now && "snapshot" in now) survey.compared.push(compareTool(known, now.snapshot));
    else if (now) survey.compared.push(leftAlone(known, "unreadable", now.message));
    else if (known.skill.state !== "archived") survey.compared.push(leftAlone(known, "removed", GONE));
  }

  for (const { known } of survey.compared) offered.delete(known.tool);
  const names = await nameTools(db, connection, [...offered.keys()]);
  for await (const [tool, read] of paced(offered)) {
    if (!("snapshot" in read)) {
      survey.unreadable.push(read);
      continue;
    }
    const name = names.get(tool) ?? tool;
    const errors = findErrors({ ...read.entry.document, name });
    if (errors.length > 0) survey.unreadable.push({ source: tool, message: describeProblems(errors) });
    else survey.fresh.push({ ...read, name });
  }
  return survey;
}

export function rowsOf({ compared, fresh, unreadable }: Survey): ToolRow[] {
  const undiffed = { changes: [], kept: [] };
  return [
    ...compared.map(({ row }) => row),
    ...fresh.map(
      ({ snapshot: { name: tool, description, hint }, name }): ToolRow => ({
        tool,
        status: "new",
        description,
        hint,
        import_as: name,
        ...undiffed,
      }),
    ),
    ...unreadable.map(
      ({ source, message }): ToolRow => ({ tool: source, status: "unreadable", why: message, ...undiffed }),
    ),
  ];
}
