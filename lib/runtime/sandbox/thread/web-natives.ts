import { randomUUID } from "node:crypto";
import { attempt } from "es-toolkit";
import { markLongNumbers, NUMBER_MARK } from "@/lib/platform/exact-json";

export type Natives = Record<string, (...args: never[]) => unknown>;

type Pairs = [string, string][];

const URL_PARTS = [
  "href",
  "origin",
  "protocol",
  "username",
  "password",
  "host",
  "hostname",
  "port",
  "pathname",
  "search",
  "hash",
] as const;

function partsOf(url: URL): Record<string, string> {
  return Object.fromEntries(URL_PARTS.map((part) => [part, url[part]]));
}

function isJson(text: string): boolean {
  return attempt(() => JSON.parse(text))[0] === null;
}

/** The parts of Node behind the guest's standard globals. */
export const WEB_NATIVES: Natives = {
  /** Null where the guest's own parser will do: there is no long number, or it is no JSON. */
  markNumbers(json: string, mark: string) {
    const marked = markLongNumbers(json);
    return marked !== json && isJson(json) ? marked.replaceAll(NUMBER_MARK, mark) : null;
  },
  parseUrl: (url: string, base: string | null) => partsOf(new URL(url, base ?? undefined)),
  changeUrl(href: string, part: (typeof URL_PARTS)[number], value: string) {
    const url = new URL(href);
    if (part !== "origin" && URL_PARTS.includes(part)) url[part] = value;
    return partsOf(url);
  },
  parseQuery: (query: string) => [...new URLSearchParams(query)],
  formatQuery: (pairs: Pairs) => new URLSearchParams(pairs).toString(),
  changeQuery(pairs: Pairs, method: string, [name, value]: [string, string]) {
    const params = new URLSearchParams(pairs);
    if (method === "set") params.set(name, value);
    else if (method === "delete") params.delete(name, value);
    else params.sort();
    return [...params];
  },
  encodeText: (text: string) => Buffer.from(String(text)).toString("latin1"),
  nameEncoding: (label: string) => new TextDecoder(label).encoding,
  decodeText: (binary: string, encoding: string, options: TextDecoderOptions) =>
    new TextDecoder(encoding, options).decode(Buffer.from(String(binary), "latin1")),
  atob: (text: string) => atob(text),
  btoa: (text: string) => btoa(text),
  randomUUID: () => randomUUID(),
};
