import { omitBy } from "es-toolkit";
import type { Rejection } from "@/lib/formats/import/entry";
import { readEntry } from "@/lib/formats/import/read-entry";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { say } from "@/lib/platform/message";
import { storable } from "@/lib/platform/text";
import type { ServedKind, Step } from "@/lib/skills/document";
import { ADDRESS_FIELD, NO_DESCRIPTION } from "@/lib/skills/served/listed-as";
import { callOf, type ServerTool, type ToolSnapshot, toolParam } from "./tool-snapshot";

function withoutNulls(fields: JsonObject): JsonObject {
  return omitBy(fields, (value) => value === null) as JsonObject;
}

function inputOf(kind: ServedKind, address: string, given: Json | undefined): JsonObject {
  if (kind === "template") {
    const uri = { type: "string", description: `An address that fits ${address}` };
    return { type: "object", properties: { uri }, required: ["uri"] };
  }
  const taken = (kind === "prompt" && Array.isArray(given) ? given : []).filter(isJsonObject);
  const fields = taken.map(({ name, title = null, description = null }) => [
    String(name),
    withoutNulls({ type: "string", title, description }),
  ]);
  const required = taken.flatMap(({ name, required }) => (required === true ? String(name) : []));
  return { type: "object", properties: Object.fromEntries(fields), ...(required.length > 0 && { required }) };
}

/** An item of a server's list of resources, templates or prompts. A rejection's source is its address, or its place. */
export function readOffer(kind: ServedKind, raw: Json, index: number): ServerTool | Rejection {
  const field = ADDRESS_FIELD[kind];
  const {
    [field]: address,
    description,
    arguments: given,
    ...listing
  } = withoutNulls(isJsonObject(raw) ? raw : {});
  if (typeof address !== "string" || !address.trim())
    return { source: `${kind} ${index + 1}`, ...say("server_tool.no_address", { field }) };
  const entry = readEntry(
    {
      name: kind,
      description: (typeof description === "string" && storable(description).trim()) || NO_DESCRIPTION,
      input_schema: inputOf(kind, address, given),
      serve_as: { kind, address, listing },
    },
    address,
  );
  if (!("document" in entry)) return entry;
  const { description: kept, input_schema, serve_as } = entry.document;
  return {
    snapshot: {
      name: address,
      kind,
      listing: serve_as?.listing,
      hint: "read",
      description: kept,
      input_schema,
    },
    entry,
  };
}

/** The work of the step that calls, reads or gets an offer. */
export function requestFor({ kind, name }: ToolSnapshot): Pick<Step, "action" | "params"> {
  if (!kind) return callOf(name);
  const params: Record<ServedKind, JsonObject> = {
    resource: { resource: toolParam(name) },
    template: { resource: "{{ input.uri }}", fits: toolParam(name) },
    prompt: { prompt: toolParam(name), arguments: "{{ input }}" },
  };
  return { action: "mcp", params: params[kind] };
}
