import { toolName } from "@/lib/formats/import/tool-name";
import { normalizeText } from "@/lib/skills/normalize-text";

/** What a title says of the document and not of the service. A version would rename the connection at each release. */
const ABOUT_THE_DOCUMENT =
  /['’]s\b|\b(?:openapi|documentation|docs|reference|specification|v?\d+(?:\.\d+)+|v\d+)\b/g;

/** "Netlify's API documentation" suggests `netlify_api`. */
export function connectionName(title: string): string {
  const words = normalizeText(title.slice(0, 200))
    .toLowerCase()
    .replace(ABOUT_THE_DOCUMENT, "")
    .split(/\s+/)
    .filter((word) => /[\p{L}\p{N}]/u.test(word));
  return toolName(words.join(" ") || "api");
}
