import { type Document, isMap, isScalar, parseDocument, visit } from "yaml";
import { SpeltNumber, settleNumbers } from "@/lib/formats/text/spelt-number";
import { type Json, nestsDeeperThan } from "@/lib/platform/json";
import { longNumberIn } from "@/lib/skills/long-literals";
import { MAX_DATA_DEPTH, MAX_YAML_ALIASES, MAX_YAML_LENGTH } from "./limits";
import { quoteValueAt, tidyYaml } from "./mend-yaml";
import { lineAt, Unreadable, unreadableAt, type Warn } from "./unreadable";

/** Each mend parses the text again, so a long text gets fewer. */
const MAX_REPARSED = 3 * MAX_YAML_LENGTH;
const TOO_DEEP = `nests deeper than ${MAX_DATA_DEPTH} levels.`;

/** `linesBefore` is how far into the file the YAML starts. */
export type YamlSource = { file: string; linesBefore?: number };

// The library's check for repeated keys takes quadratic time, so `settle` makes its own.
const OPTIONS = {
  stringKeys: true,
  uniqueKeys: false,
  merge: true,
  prettyErrors: false,
  resolveKnownTags: false,
  logLevel: "error",
} as const;

/** YAML would drop `#12 first` from `description: Fix #12 first`, and take `description: [Beta]` for a list. */
function cutDescription(document: Document, text: string): number | undefined {
  if (!isMap(document.contents)) return undefined;
  const pair = document.contents.items.find(({ key }) => /^description$/i.test(String(key)));
  const start = isScalar(pair?.key) ? pair.key.range?.[1] : undefined;
  if (start === undefined) return undefined;
  const isCut = /^: +([[!&*]|[^\s"'|>#][^\n]*[ \t]#)/.test(text.slice(start));
  const plain = isScalar(pair?.value) && pair.value.type === "PLAIN" ? pair.value : undefined;
  const endsAtHash = /^:?[ \t]*#/.test(
    text.slice(plain?.value === null ? start : (plain?.range?.[1] ?? text.length)),
  );
  return isCut || endsAtHash || isMap(pair?.value) ? start : undefined;
}

function parseMending(
  written: string,
  { file, linesBefore = 0 }: YamlSource,
  warn: Warn,
): [Document, string] {
  let text = written;
  for (let mends = 0; ; mends++) {
    const document = parseDocument(text, OPTIONS);
    const [error] = document.errors;
    if (error?.code === "RESOURCE_EXHAUSTION") throw new Unreadable(`${file} ${TOO_DEEP}`);
    const tidied = mends === 0 && (error || !isMap(document.contents)) ? tidyYaml(text) : text;
    if (tidied !== text) {
      text = tidied;
      continue;
    }
    const offset = error?.pos[0] ?? cutDescription(document, text);
    if (offset === undefined) return [document, text];
    const line = lineAt(text, offset);
    const mended = mends * text.length < MAX_REPARSED ? quoteValueAt(text, line - 1) : undefined;
    if (!mended) {
      const cause = error?.message ?? "The description is not text";
      const advice = "Check the indentation and brackets, and put quotes around text.";
      throw unreadableAt(file, line + linesBefore, `This is not valid YAML. ${cause}. ${advice}`);
    }
    const place = `${file}, line ${mended.line + 1 + linesBefore}`;
    warn(`${place}: "${mended.key}" was read as plain text. Strict YAML needs quotes around it.`);
    text = mended.text;
  }
}

function settle(document: Document, text: string, { file, linesBefore = 0 }: YamlSource): void {
  const metadata = document.get("metadata");
  visit(document, {
    Node(_key, _node, path): void {
      if (path.length > 2 * MAX_DATA_DEPTH) throw new Unreadable(`${file} ${TOO_DEEP}`);
    },
    Scalar(_key, scalar): void {
      const { value, source = "" } = scalar;
      if (typeof value === "number") scalar.value = new SpeltNumber(source, longNumberIn(source) ?? value);
    },
    Map(_key, map, path): void {
      if (path.length > 2 * MAX_DATA_DEPTH) throw new Unreadable(`${file} ${TOO_DEEP}`);
      const seen = new Set<unknown>();
      for (const { key, value } of map.items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value)) {
          const line = lineAt(text, key.range?.[0] ?? 0) + linesBefore;
          throw unreadableAt(file, line, `"${key}" is given twice. Keep one.`);
        }
        seen.add(key.value);
        // As numbers, version 1.10 would turn into 1.1, and the name 007 into 7.
        const isOwnField = map === document.contents || map === metadata;
        if (
          isOwnField &&
          /^(name|version)$/i.test(String(key)) &&
          isScalar(value) &&
          typeof value.value === "number"
        )
          value.value = value.source;
      }
    },
  });
}

/** YAML as people type it: prose that lacks its quotes is read as prose, with a warning. */
export function parseYaml(written: string, source: YamlSource, warn: Warn): Json {
  const { file } = source;
  if (written.length > MAX_YAML_LENGTH) {
    const limit = MAX_YAML_LENGTH.toLocaleString("en");
    throw new Unreadable(`${file} has more than ${limit} characters of YAML. Move the bulk to skill.json.`);
  }
  const [document, text] = parseMending(written, source, warn);
  settle(document, text, source);
  let value: Json;
  try {
    value = document.toJS({ maxAliasCount: MAX_YAML_ALIASES }) as Json;
  } catch (error) {
    const advice = "Write the values out, and put quotes around text that starts with *.";
    throw new Unreadable(
      `${file} has YAML aliases that cannot be expanded. ${(error as Error).message}. ${advice}`,
    );
  }
  if (nestsDeeperThan(value, MAX_DATA_DEPTH)) throw new Unreadable(`${file} ${TOO_DEEP}`);
  return settleNumbers(value);
}
