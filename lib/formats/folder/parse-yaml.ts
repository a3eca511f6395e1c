import { attempt, upperFirst } from "es-toolkit";
import { EVENT_ID, SCALAR_STYLE, YAMLException } from "js-yaml";
import { SpeltNumber, settleNumbers } from "@/lib/formats/text/spelt-number";
import { messageOf } from "@/lib/platform/failure";
import { isJsonObject, type Json, nestsDeeperThan } from "@/lib/platform/json";
import { inWords, say } from "@/lib/platform/message";
import { MAX_DATA_DEPTH, MAX_YAML_LENGTH } from "./limits";
import { type LooseYaml, readLooseYaml } from "./loose-yaml";
import { quoteValueAt, tidyYaml } from "./mend-yaml";
import { lineAt, Unreadable, unreadableAt, type Warn } from "./unreadable";
import { YamlFault } from "./yaml-events";

/** Each mend parses the text again, so a long text gets fewer. */
const MAX_REPARSED = 3 * MAX_YAML_LENGTH;

/** `linesBefore` is how far into the file the YAML starts. */
export type YamlSource = { file: string; linesBefore?: number };

/** YAML would drop `#12 first` from `description: Fix #12 first`, and take `description: [Beta]` for a list. */
function lineOfCutDescription({ fields, text }: LooseYaml): number | undefined {
  const field = fields.find(({ key }) => /^description$/i.test(key));
  if (!field) return undefined;
  const { value } = field;
  const start = field.keyEnd + Number(/["']/.test(text.charAt(field.keyEnd)));
  const isCut = /^: +([[!&*]|[^\s"'|>#][^\n]*[ \t]#)/.test(text.slice(start));
  const isPlain = value?.type === EVENT_ID.SCALAR && value.style === SCALAR_STYLE.PLAIN;
  const endsAtHash = isPlain && /^:?[ \t]*#/.test(text.slice(Math.max(start, value.valueEnd)));
  return isCut || endsAtHash || value?.type === EVENT_ID.MAPPING ? lineAt(text, start) : undefined;
}

function parseMending(written: string, { file, linesBefore = 0 }: YamlSource, warn: Warn): LooseYaml {
  let text = written;
  for (let mends = 0; ; mends++) {
    const [error, yaml] = attempt<LooseYaml, YamlFault>(() => readLooseYaml(text));
    if (error && !(error instanceof YamlFault)) throw error;
    if (error?.message.includes("maxDepth"))
      throw new Unreadable("file.yaml_too_deep", { file, max: MAX_DATA_DEPTH });
    const tidied = mends === 0 && !yaml?.fields.length ? tidyYaml(text) : text;
    if (tidied !== text) {
      text = tidied;
      continue;
    }
    const line = yaml ? lineOfCutDescription(yaml) : error.line;
    if (line === undefined) return yaml as LooseYaml;
    const mended = mends * text.length < MAX_REPARSED ? quoteValueAt(text, line - 1) : undefined;
    if (!mended) {
      const cause = upperFirst(error?.message ?? "The description is not text");
      throw unreadableAt(file, line + linesBefore, say("file.bad_yaml", { cause }));
    }
    warn(inWords("field.read_as_text", { file, line: mended.line + 1 + linesBefore, key: mended.key }));
    text = mended.text;
  }
}

/** As numbers, version 1.10 would turn into 1.1, and the name 007 into 7. */
function keepOwnFieldsAsWritten(map: Json | undefined): void {
  if (!isJsonObject(map)) return;
  for (const [key, value] of Object.entries(map))
    if (/^(name|version)$/i.test(key) && value instanceof SpeltNumber) map[key] = value.digits;
}

/** YAML as people type it: prose that lacks its quotes is read as prose, with a warning. */
export function parseYaml(written: string, source: YamlSource, warn: Warn): Json {
  const { file, linesBefore = 0 } = source;
  if (written.length > MAX_YAML_LENGTH) {
    const limit = MAX_YAML_LENGTH.toLocaleString("en");
    throw new Unreadable("file.yaml_too_long", { file, limit });
  }
  const { text, repeated, toJson } = parseMending(written, source, warn);
  if (repeated)
    throw unreadableAt(
      file,
      lineAt(text, repeated.at) + linesBefore,
      say("field.repeated", { key: repeated.key }),
    );
  let value: Json;
  try {
    value = toJson();
  } catch (error) {
    const cause = error instanceof YAMLException ? upperFirst(error.reason) : messageOf(error);
    throw new Unreadable("file.bad_aliases", { file, cause });
  }
  if (nestsDeeperThan(value, MAX_DATA_DEPTH))
    throw new Unreadable("file.yaml_too_deep", { file, max: MAX_DATA_DEPTH });
  keepOwnFieldsAsWritten(value);
  if (isJsonObject(value)) keepOwnFieldsAsWritten(value.metadata);
  return settleNumbers(value);
}
