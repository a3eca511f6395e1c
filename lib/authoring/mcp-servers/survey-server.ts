import { setImmediate as nextTurn } from "node:timers/promises";
import type { Actor } from "@/lib/access/actor";
import { whyNotMember } from "@/lib/access/teams/membership";
import { findErrors } from "@/lib/authoring/checks/check-skill";
import { askForOffers } from "@/lib/connectors/mcp/ask-for-offers";
import type { Rejection } from "@/lib/formats/import/entry";
import { inWords, say } from "@/lib/platform/message";
import { describeProblems, isRefusal } from "@/lib/platform/refusal";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { SkillKind } from "@/lib/skills/document";
import { type Comparison, compareTool, leftAlone } from "./compare-tool";
import { findToolSkills } from "./find-tool-skills";
import { freeAddresses } from "./free-addresses";
import { nameTools } from "./name-tools";
import { readOffer } from "./read-offer";
import type { ToolRow } from "./tool-row";
import { readServerTool, type ServerTool } from "./tool-snapshot";

const TOOLS_PER_TURN = 50;
const gone = (kind: SkillKind): string => inWords("server_tool.gone", { kind });

/** Its document has the name and the address that its skill would get. */
export type NewTool = ServerTool & { kind: SkillKind };

export type Survey = {
  compared: Comparison[];
  fresh: NewTool[];
  unreadable: (Rejection & { kind: SkillKind })[];
  unlisted: string[];
};

/** Calls are served in between. */
async function* paced<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  let count = 0;
  for (const item of items) {
    if (++count % TOOLS_PER_TURN === 0) await nextTurn();
    yield item;
  }
}

async function readList(
  { connections }: RuntimeServices,
  actor: Actor,
  connection: string,
  kind: SkillKind,
): Promise<Map<string, ServerTool | Rejection>> {
  const offered = new Map<string, ServerTool | Rejection>();
  for await (const [index, raw] of paced(
    (await askForOffers(connections, actor, connection, kind)).entries(),
  )) {
    const read = kind === "tool" ? readServerTool(raw, index) : readOffer(kind, raw, index);
    const tool = "snapshot" in read ? read.snapshot.name : read.source;
    const twice = { source: tool, ...say("server_tool.listed_twice", { kind }) };
    offered.set(tool, offered.has(tool) ? twice : read);
  }
  return offered;
}

/**
 * Sets what a server offers now against the skills that were made from it. It saves nothing.
 * A fault in the list of an `optional` kind is only reported, so that the other kinds can still be used.
 */
export async function surveyServer(
  services: RuntimeServices,
  actor: Actor,
  connection: string,
  needed: readonly SkillKind[],
  optional: readonly SkillKind[] = [],
): Promise<Survey> {
  const { db } = services;
  const survey: Survey = { compared: [], fresh: [], unreadable: [], unlisted: [] };
  const lists = new Map<SkillKind, Map<string, ServerTool | Rejection>>();
  for (const kind of [...needed, ...optional]) {
    try {
      lists.set(kind, await readList(services, actor, connection, kind));
    } catch (error) {
      if (needed.includes(kind) || !isRefusal(error)) throw error;
      survey.unlisted.push(inWords("server_tool.unlistable", { kind, message: error.message }));
    }
  }

  const skills = await findToolSkills(db, connection);
  for await (const known of paced(skills.filter(({ kind }) => lists.has(kind)))) {
    const now = lists.get(known.kind)?.get(known.tool);
    const notOwn = whyNotMember(actor, known.skill);
    if (notOwn) survey.compared.push(leftAlone(known, now ? "unchanged" : "removed", notOwn.message));
    else if (now && "snapshot" in now) survey.compared.push(compareTool(known, now.snapshot));
    else if (now) survey.compared.push(leftAlone(known, "unreadable", now.message));
    else if (known.skill.state !== "archived")
      survey.compared.push(leftAlone(known, "removed", gone(known.kind)));
  }

  for (const { known } of survey.compared) lists.get(known.kind)?.delete(known.tool);
  const rest = [...lists].flatMap(([kind, offered]) => [...offered.values()].map((read) => ({ kind, read })));
  const names = await nameTools(
    db,
    connection,
    rest.flatMap(({ read }) => ("snapshot" in read ? read.snapshot : [])),
  );
  const addressFor = await freeAddresses(db, connection, skills);
  for await (const { kind, read } of paced(rest)) {
    if (!("snapshot" in read)) {
      survey.unreadable.push({ ...read, kind });
      continue;
    }
    const { snapshot, entry } = read;
    const name = names.get(snapshot) ?? snapshot.name;
    const { serve_as } = entry.document;
    const served = serve_as && { serve_as: { ...serve_as, address: addressFor(serve_as) } };
    const document = { ...entry.document, name, ...served };
    const errors = findErrors(document);
    if (errors.length > 0)
      survey.unreadable.push({
        source: snapshot.name,
        ...say("input.problems", { problems: describeProblems(errors) }),
        kind,
      });
    else survey.fresh.push({ snapshot, entry: { ...entry, document }, kind });
  }
  return survey;
}

export function rowsOf({ compared, fresh, unreadable }: Survey): ToolRow[] {
  const undiffed = { changes: [], kept: [] };
  return [
    ...compared.map(({ row }) => row),
    ...fresh.map(
      ({ snapshot: { name: tool, description, hint }, entry: { document }, kind }): ToolRow => ({
        tool,
        kind,
        status: "new",
        description,
        hint,
        import_as: document.name,
        address: document.serve_as?.address,
        ...undiffed,
      }),
    ),
    ...unreadable.map(
      ({ source, message, kind }): ToolRow => ({
        tool: source,
        kind,
        status: "unreadable",
        why: message,
        ...undiffed,
      }),
    ),
  ];
}
