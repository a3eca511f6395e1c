import { isJsonObject, type JsonObject } from "@/lib/platform/json";
import type { Param } from "@/lib/skills/actions/define-action";
import { findAction } from "@/lib/skills/steps/actions";
import { bindSql } from "./bind-sql";
import { inBodyOfType, inHtml, inPath, inUrl } from "./escapes";
import { asText, type Escape, render, renderFields, renderText } from "./render";
import type { Resolve } from "./resolve-expressions";

function escapeFor(into: Param["into"], { headers }: JsonObject): Escape | undefined {
  if (into === "path") return inPath();
  if (into === "url") return inUrl();
  if (into !== "body" || !isJsonObject(headers)) return undefined;
  const contentType = Object.entries(headers).find(([name]) => name.toLowerCase() === "content-type")?.[1];
  return inBodyOfType(asText(contentType));
}

/** Fills in a step's params, escaping each value for where it lands. */
export function renderParams(action: string, params: JsonObject, resolve: Resolve): JsonObject {
  const known = findAction(action)?.params;
  if (known?.query?.into === "sql" && typeof params.query === "string") {
    const { query, ...others } = params;
    const rendered = renderFields(others, (value) => render(value, resolve));
    const values = rendered.values ?? [];
    return { ...rendered, ...(Array.isArray(values) ? bindSql(query, values, resolve) : { query }) };
  }
  return renderFields(params, (value, key) => {
    const into = known?.[key]?.into;
    if (into !== "html" || typeof value !== "string") return render(value, resolve, escapeFor(into, params));
    // Markup that an earlier step built may be sent as it is. The caller's text never is.
    const isBuilt = /^\{\{\s*steps\b[^{}]*\}\}$/.test(value);
    return renderText(value, resolve, isBuilt ? undefined : inHtml);
  });
}
