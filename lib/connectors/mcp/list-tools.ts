import {
  type Client,
  ProtocolError,
  ProtocolErrorCode,
  type RequestOptions,
} from "@modelcontextprotocol/client";
import { z } from "zod";
import { MAX_RESPONSE_DEPTH } from "@/lib/connectors/http/exchange";
import { Failure } from "@/lib/platform/failure";
import { type Json, nestsDeeperThan, sameJson } from "@/lib/platform/json";
import { anyJson } from "@/lib/skills/document";

export const MAX_TOOLS = 5_000;
export const MAX_TOOL_PAGES = 500;

/** Looser than the client's own, under which one malformed tool would hide all the others. */
const pageSchema = z.looseObject({ tools: z.array(anyJson), nextCursor: z.string().nullish() });

/** Every tool of the server, as it describes them. */
export async function listTools(client: Client, options: RequestOptions, label: string): Promise<Json[]> {
  if (!client.getServerCapabilities()?.tools) return [];
  let tools: Json[] = [];
  let cursor: string | undefined;
  for (let pages = 0; pages < MAX_TOOL_PAGES; pages++) {
    const page = await client
      .request({ method: "tools/list", params: { cursor } }, pageSchema, options)
      .catch((error: unknown) => {
        if (cursor === "" && error instanceof ProtocolError && error.code === ProtocolErrorCode.InvalidParams)
          return undefined;
        throw error;
      });
    // An empty cursor is a valid one. A server that means the end by it refuses it, or starts again.
    if (
      !page ||
      (cursor === "" && sameJson(page.tools[0], tools[0]) && (tools.length > 0 || !page.nextCursor))
    )
      return tools;
    if (nestsDeeperThan(page.tools, MAX_RESPONSE_DEPTH))
      throw new Failure(
        "limit",
        `${label} lists a tool that nests deeper than ${MAX_RESPONSE_DEPTH} levels.`,
      );
    tools = tools.concat(page.tools);
    if (tools.length > MAX_TOOLS) throw new Failure("limit", `${label} lists more than ${MAX_TOOLS} tools.`);
    if (
      typeof page.nextCursor !== "string" ||
      (cursor === "" && page.nextCursor === "" && page.tools.length === 0)
    )
      return tools;
    cursor = page.nextCursor;
  }
  throw new Failure("limit", `${label} lists its tools on more than ${MAX_TOOL_PAGES} pages.`);
}
