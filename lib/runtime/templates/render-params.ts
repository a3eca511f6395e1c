import { isJsonObject, type JsonObject } from "@/lib/platform/json";
import { bindSql } from "./bind-sql";
import { inBodyOfType, inHtml, inPath, inUrl } from "./escapes";
import { asText, type Escape, render, renderFields, renderText } from "./render";
import type { Resolve } from "./resolve-expressions";

function httpEscape(key: string, { headers }: JsonObject): Escape | undefined {
  if (key === "path") return inPath();
  if (key === "url") return inUrl();
  if (key !== "body" || !isJsonObject(headers)) return undefined;
  const contentType = Object.entries(headers).find(([name]) => name.toLowerCase() === "content-type")?.[1];
  return inBodyOfType(asText(contentType));
}

/** Fills in a step's params, escaping each value for where it lands. */
export function renderParams(action: string, params: JsonObject, resolve: Resolve): JsonObject {
  if (action === "sql" && typeof params.query === "string") {
    const { query, ...others } = params;
    const rendered = renderFields(others, (value) => render(value, resolve));
    const values = rendered.values ?? [];
    return { ...rendered, ...(Array.isArray(values) ? bindSql(query, values, resolve) : { query }) };
  }
  return renderFields(params, (value, key) => {
    if (action === "email" && key === "html" && typeof value === "string") {
      // Markup that an earlier step built may be sent as it is. The caller's text never is.
      const isBuilt = /^\{\{\s*steps\b[^{}]*\}\}$/.test(value);
      return renderText(value, resolve, isBuilt ? undefined : inHtml);
    }
    return render(value, resolve, action === "http" ? httpEscape(key, params) : undefined);
  });
}
