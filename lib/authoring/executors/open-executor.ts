import type { Actor } from "@/lib/access/actor";
import { hintOf, readServerTool, type ToolSnapshot } from "@/lib/authoring/mcp-servers/tool-snapshot";
import { unreadableConnection, whyUnusable } from "@/lib/connectors/choose-connection";
import type { Connections } from "@/lib/connectors/connections";
import { askForOffers } from "@/lib/connectors/mcp/ask-for-offers";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { inWords, type Message, say, sayAt } from "@/lib/platform/message";
import { nearestNames } from "@/lib/platform/nearest-names";
import { invalidInput, type Refusal } from "@/lib/platform/refusal";
import { normalizeText } from "@/lib/skills/normalize-text";
import { type Binding, pathOf } from "./bind-definition";

/** `target` is where calls will go, in words. */
export type Match =
  { tool: string; target: string; isDestructive: boolean; snapshot?: ToolSnapshot } | { why: string };

export type Executor = { type: Binding["type"]; match: (tool: string) => Match };

/** Each suggestion compares a name with all of the server's. */
const MAX_SUGGESTIONS = 50;

function unusable(why: Message): Refusal {
  return invalidInput([sayAt("connection", why)]);
}

/** An HTTP service lists nothing, so every name that can be a path matches. */
function matchPath(tool: string): Match {
  if (/^\.\.?$/.test(tool)) return { why: inWords("bind.bad_path", { tool }) };
  return { tool, target: `POST ${pathOf(tool)}`, isDestructive: false };
}

/** An import trims and normalises names, and a call must use the server's own spelling. */
function byTidyName(listed: Json[]): Map<string, JsonObject> {
  return new Map(
    listed
      .filter(isJsonObject)
      .flatMap((tool) =>
        typeof tool.name === "string" ? [[normalizeText(tool.name.trim()), tool] as const] : [],
      ),
  );
}

/** Refuses a connection that cannot run skills, and asks an MCP server for its tools. */
export async function openExecutor(connections: Connections, actor: Actor, name: string): Promise<Executor> {
  const found = connections.find(name);
  if (!found) throw unusable(whyUnusable(connections, name) as Message);
  if (found.type !== "http" && found.type !== "mcp")
    throw unusable(say("bind.wrong_type", { name, type: found.type }));
  if (!found.open) throw unusable(unreadableConnection(name));
  if (found.type === "http") return { type: "http", match: matchPath };

  const tools = byTidyName(await askForOffers(connections, actor, name));
  let misses = 0;
  const match = (wanted: string): Match => {
    const tool = tools.get(wanted);
    if (!tool) {
      const picks = misses++ < MAX_SUGGESTIONS ? nearestNames(wanted, [...tools.keys()]).slice(0, 3) : [];
      return {
        why: inWords("bind.no_such_tool", { name, wanted, hasNearest: picks.length > 0, nearest: picks }),
      };
    }
    const [spelling, read] = [String(tool.name), readServerTool(tool, 0)];
    const snapshot = "snapshot" in read ? read.snapshot : undefined;
    // A hint may ask for more care, and never for less.
    return { tool: spelling, target: spelling, isDestructive: hintOf(tool) === "destructive", snapshot };
  };
  return { type: "mcp", match };
}
