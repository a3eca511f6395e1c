import type { Json } from "@/lib/platform/json";
import { parseTemplate } from "@/lib/skills/templates/parse-template";
import { asText } from "./render";
import type { Resolve } from "./resolve-expressions";

const OPENING = /['"]|--|\/\*/g;
const COMMENT_ENDS: Record<string, string> = { "--": "\n", "/*": "*/" };

/** What would close the quotes or the comment that `text` ends in. `open` is that for the text before it. */
function stillOpen(text: string, open: string): string {
  OPENING.lastIndex = 0;
  for (let closing = open; ; ) {
    const end = text.indexOf(closing, OPENING.lastIndex);
    if (end < 0) return closing;
    OPENING.lastIndex = end + closing.length;
    const opening = OPENING.exec(text)?.[0];
    if (!opening) return "";
    closing = COMMENT_ENDS[opening] ?? opening;
  }
}

/** Turns each expression of a query into a parameter, after those in `given`. No value ever enters the SQL text. */
export function bindSql(
  template: string,
  given: Json[],
  resolve: Resolve,
): { query: string; values: Json[] } {
  const values = [...given];
  let query = "";
  let open = "";
  for (const part of parseTemplate(template)) {
    if (typeof part === "string") {
      query += part;
      open = stillOpen(part, open);
    } else if (open === "'") {
      query += `' || $${values.push(asText(resolve(part)))}::text || '`;
    } else {
      query += `$${values.push(resolve(part) ?? null)}`;
    }
  }
  // An expression that fills its quotes is a plain parameter, whose type Postgres infers.
  return { query: query.replace(/(?<!')'' \|\| (\$\d+)::text \|\| ''(?!')/g, "$1"), values };
}
