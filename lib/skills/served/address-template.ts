import { LRUCache } from "lru-cache";
import { RE2JS } from "re2js";
import { MAX_ADDRESS_LENGTH } from "@/lib/skills/document";
import { fullyDecoded } from "./address";

const EXPRESSION = /\{([+#./;?&]?)([^{}]+)\}/g;
const SEGMENT = String.raw`[^/\\?#]`;

const patterns = new LRUCache<string, RE2JS>({ max: 1_000 });

function anyOf(names: string[], otherwise: string): string {
  if (names.some((name) => name.endsWith("*"))) return otherwise;
  return `(?:${names.map((name) => RE2JS.quote(name.replace(/:\d+$/, ""))).join("|")})`;
}

/** What an expression of RFC 6570 can expand to. A value never reaches past its own part of the address. */
function patternFor(operator: string, list: string, inQuery: boolean): string {
  const names = list.split(",").map((name) => name.trim());
  const isExploded = list.includes("*");
  const field = `${anyOf(names, "[^=&#]+")}=[^&#]*`;
  switch (operator) {
    case "+":
      return ".+";
    case "#":
      return "(?:#.*)?";
    case ".":
      return String.raw`(?:\.${SEGMENT}+)?`;
    case "/":
      return isExploded ? `(?:/${SEGMENT}+)*` : `(?:/${SEGMENT}+)?`.repeat(names.length);
    case ";":
      return String.raw`(?:;${anyOf(names, "[\\w.-]+")}(?:=[^;/\\?#]*)?)*`;
    case "?":
      return String.raw`(?:\?${field}(?:&${field})*)?`;
    case "&":
      return `(?:&${field})*`;
    default:
      if (inQuery) return "[^&#]*";
      // Servers write `{path*}` for the rest of a path.
      return isExploded ? String.raw`[^\\?#]+` : `${SEGMENT}+`;
  }
}

function compile(template: string): RE2JS {
  let [pattern, end] = ["", 0];
  for (const { 0: whole, 1: operator = "", 2: list = "", index } of template.matchAll(EXPRESSION)) {
    pattern += RE2JS.quote(template.slice(end, index));
    pattern += patternFor(operator, list, template.slice(0, index).includes("?"));
    end = index + whole.length;
  }
  return RE2JS.compile(pattern + RE2JS.quote(template.slice(end)));
}

/** It starts with a scheme of its own, so that it cannot stand for every address. */
export function isAddressTemplate(template: string): boolean {
  return /^[a-z][\w+.-]*:/i.test(template) && !/[{}]/.test(fixedText(template));
}

/** The longer this is, the more specific the template. */
export function fixedText(template: string): string {
  return template.replace(EXPRESSION, "");
}

export function expandTemplate(template: string, fill: (operator: string, names: string) => string): string {
  return template.replace(EXPRESSION, (_whole, operator: string, names: string) => fill(operator, names));
}

/** The address that a template gives with these values, with `~` for any other, and no query or fragment. */
export function sampleAddress(template: string, values: Map<string, string> = new Map()): string {
  return expandTemplate(template, (operator, name) =>
    /[#;?&]/.test(operator) ? "" : operator.replace("+", "") + (values.get(name.replace("*", "")) ?? "~"),
  );
}

export function matchesTemplate(template: string, address: string): boolean {
  if (!address.startsWith(template.split("{", 1)[0] ?? "")) return false;
  const pattern = patterns.get(template) ?? compile(template);
  patterns.set(template, pattern);
  return pattern.matches(address);
}

/** Whether a server that parses or decodes it could arrive somewhere else than it seems to lead. */
export function leadsElsewhere(address: string): boolean {
  const path = fullyDecoded(address.replace(/[?#].*/s, ""));
  return /\p{Cc}|^\s|\s$/u.test(address) || /\p{Cc}|(^|[/\\:])\.\.?\s*([/\\;?#]|$)/u.test(path);
}

/** Whether a template grants this address. */
export function fitsTemplate(template: string, address: string): boolean {
  return (
    address.length <= MAX_ADDRESS_LENGTH && matchesTemplate(template, address) && !leadsElsewhere(address)
  );
}
