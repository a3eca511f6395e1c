import { parseJson } from "@/lib/formats/folder/parse-json";
import { withoutFence } from "@/lib/formats/text/without-fence";
import { messageOf } from "@/lib/platform/failure";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { sayAt } from "@/lib/platform/message";
import { invalidInput } from "@/lib/platform/refusal";

export const MAX_PASTED_SERVERS = 100;

/** `inputs` are VS Code's descriptions of its `${input:…}` placeholders. */
export type Block = { servers: [name: string, entry: Json][]; inputs: JsonObject[] };

/** The text as it is, then as a part of a file, then as a word processor may have left it. */
function readings(written: string): string[] {
  const text = withoutFence(written.replace(/^\uFEFF/, "")).replace(/\r\n?/g, "\n");
  const plain = text
    .replace(/[“”„]/g, '"')
    .replace(/[\u00A0\u202F]/g, " ")
    .replace(/[\u200B\uFEFF]/g, "");
  return [...new Set([text, plain])].flatMap((each) => [each, `{${each}\n}`, each.replace(/,\s*$/, "")]);
}

function parse(written: string): Json {
  const faults: string[] = [];
  for (const text of readings(written)) {
    try {
      return parseJson(text, "The text");
    } catch (error) {
      faults.push(messageOf(error));
    }
  }
  const fault = faults.at(/^\s*["“]/.test(written) ? -2 : -1);
  throw invalidInput([sayAt("text", "paste.unreadable", { fault: fault ?? "" })]);
}

function isEntry(value: Json | undefined): boolean {
  return (
    isJsonObject(value) &&
    ["command", "url", "serverUrl", "httpUrl"].some((key) => typeof value[key] === "string")
  );
}

function serversIn(root: JsonObject): Block["servers"] {
  const lists = [root.mcpServers, root.servers, root["mcp.servers"]].filter((each) => each !== undefined);
  if (lists.length > 0) return lists.filter(isJsonObject).flatMap((list) => Object.entries(list));
  if (isEntry(root)) return [[typeof root.name === "string" ? root.name : "mcp", root]];
  return Object.values(root).some(isEntry) ? Object.entries(root) : [];
}

/** The servers in a client's settings: the whole file, its block, or some of the block's entries. */
export function readBlock(text: string): Block {
  const parsed = parse(text);
  const file = isJsonObject(parsed) ? parsed : {};
  const root = isJsonObject(file.mcp) && !isEntry(file.mcp) && !file.mcpServers ? file.mcp : file;
  const servers = serversIn(root);
  if (servers.length === 0) throw invalidInput([sayAt("text", "paste.no_servers")]);
  if (servers.length > MAX_PASTED_SERVERS)
    throw invalidInput([sayAt("text", "paste.too_many", { max: MAX_PASTED_SERVERS })]);
  return { servers, inputs: Array.isArray(root.inputs) ? root.inputs.filter(isJsonObject) : [] };
}
