import {
  type Client,
  ProtocolError,
  ProtocolErrorCode,
  type RequestOptions,
  SdkHttpError,
} from "@modelcontextprotocol/client";
import { z } from "zod";
import { MAX_RESPONSE_DEPTH, parseIfJson } from "@/lib/connectors/http/exchange";
import { Failure } from "@/lib/platform/failure";
import { isJsonObject, type Json, nestsDeeperThan, sameJson } from "@/lib/platform/json";
import { anyJson, type SkillKind } from "@/lib/skills/document";

export const MAX_OFFERS = 5_000;
export const MAX_PAGES = 500;

const LISTS = {
  tool: { capability: "tools", method: "tools/list", field: "tools" },
  resource: { capability: "resources", method: "resources/list", field: "resources" },
  template: { capability: "resources", method: "resources/templates/list", field: "resourceTemplates" },
  prompt: { capability: "prompts", method: "prompts/list", field: "prompts" },
} as const;

type Page = { items: Json[]; nextCursor?: string | null };

/** Looser than the client's own, under which one malformed item would hide all the others. */
function pageSchema(field: string): z.ZodType<Record<string, unknown>> {
  return z.looseObject({ [field]: z.array(anyJson), nextCursor: z.string().nullish() });
}

/** On 2026-07-28 an unknown method is a 404, with the protocol's error in its body. */
function codeOf(error: unknown): Json | undefined {
  if (error instanceof ProtocolError) return error.code;
  const body = error instanceof SdkHttpError ? parseIfJson(String(error.data.text ?? "")) : undefined;
  return isJsonObject(body) && isJsonObject(body.error) ? body.error.code : undefined;
}

function meansEnd(error: unknown, kind: SkillKind, cursor: string | undefined): boolean {
  const code = codeOf(error);
  if (cursor === "") return code === ProtocolErrorCode.InvalidParams;
  // One capability covers resources and templates, and many servers have only one of the two lists.
  return cursor === undefined && kind !== "tool" && code === ProtocolErrorCode.MethodNotFound;
}

/** All of one kind that the server offers, as it describes them. */
export async function listOffers(
  client: Client,
  options: RequestOptions,
  label: string,
  kind: SkillKind = "tool",
): Promise<Json[]> {
  const { capability, method, field } = LISTS[kind];
  if (!client.getServerCapabilities()?.[capability]) return [];
  let items: Json[] = [];
  let cursor: string | undefined;
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    const page = await client
      .request({ method, params: { cursor } }, pageSchema(field), options)
      .then(({ [field]: items, nextCursor }) => ({ items, nextCursor }) as Page)
      .catch((error: unknown) => {
        if (meansEnd(error, kind, cursor)) return undefined;
        throw error;
      });
    // An empty cursor is a valid one. A server that means the end by it refuses it, or starts again.
    if (
      !page ||
      (cursor === "" && sameJson(page.items[0], items[0]) && (items.length > 0 || !page.nextCursor))
    )
      return items;
    if (nestsDeeperThan(page.items, MAX_RESPONSE_DEPTH))
      throw new Failure("limit", "mcp.offer_too_deep", { label, kind, max: MAX_RESPONSE_DEPTH });
    items = items.concat(page.items);
    if (items.length > MAX_OFFERS)
      throw new Failure("limit", "mcp.too_many_offers", { label, max: MAX_OFFERS, kind });
    if (
      typeof page.nextCursor !== "string" ||
      (cursor === "" && page.nextCursor === "" && page.items.length === 0)
    )
      return items;
    cursor = page.nextCursor;
  }
  throw new Failure("limit", "mcp.too_many_pages", { label, kind, max: MAX_PAGES });
}
