import { posix } from "node:path";
import { omitBy } from "es-toolkit/object";
import { z } from "zod";
import { parseJson } from "@/lib/formats/folder/parse-json";
import { parseYaml } from "@/lib/formats/folder/parse-yaml";
import { Unreadable } from "@/lib/formats/folder/unreadable";
import type { ImportFile, Note } from "@/lib/formats/import/entry";
import { cleanText } from "@/lib/formats/text/clean-text";
import { decodeText } from "@/lib/formats/text/decode-text";
import { withoutFence } from "@/lib/formats/text/without-fence";
import { isJsonObject, type JsonObject } from "@/lib/platform/json";
import { say } from "@/lib/platform/message";
import { isRefusal, parseInput } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";
import { SETTINGS_KINDS } from "@/lib/repository/kinds/all";
import type { SettingsKind, Written } from "@/lib/repository/kinds/kind";

export const MAX_SETTINGS_BYTES = 2_000_000;
export const SETTINGS_FILE = /\.(ya?ml|json)$/i;
const OWN_SECRETS = /^SKILLYARD_.*(TOKEN|SECRET|PASSWORD)/;

export type SettingsFile = ImportFile & Written & { kind: SettingsKind; name: string };
export type SettingsReading = { files: SettingsFile[]; problems: Note[]; warnings: Note[] };

export function variablesOf({ secrets }: Written): string[] {
  return [...new Set([...secrets.values()].flatMap(({ variables }) => variables))];
}

/** Throws `Unreadable` or a `Refusal`. Neither quotes a value. */
export function readSettingsFile(
  kind: SettingsKind,
  { path, bytes }: ImportFile,
  warn: (text: string) => void = () => {},
): SettingsFile {
  if (bytes.length > MAX_SETTINGS_BYTES)
    throw new Unreadable("import.file_too_large", { max: MAX_SETTINGS_BYTES / 1e6 });
  const decoded = decodeText(bytes);
  if (decoded === undefined) throw new Unreadable("file.not_utf8");
  const [text, file] = [cleanText(decoded), posix.basename(path)];
  const data = /\.json$/i.test(file) ? parseJson(text, file) : parseYaml(withoutFence(text), { file }, warn);
  if (!isJsonObject(data)) throw new Unreadable("repository.not_one_object");
  const { name: given = posix.parse(file).name, ...content } = omitBy(
    data,
    (value, field) => value === null || field === "$schema",
  ) as JsonObject;
  const { name } = parseInput(z.object({ name: nameSchema }), { name: given });
  const written = kind.read(content);
  const variable = variablesOf(written).find((each) => OWN_SECRETS.test(each));
  if (variable) throw new Unreadable("repository.own_variable", { variable });
  return { ...written, kind, name, path, bytes };
}

/** Reads the files of `_connections`, `_agents` and `_alerts`. It needs no server. */
export function readSettings(given: ImportFile[]): SettingsReading {
  const { files, problems, warnings }: SettingsReading = { files: [], problems: [], warnings: [] };
  for (const file of given) {
    const { path: source } = file;
    const kind = Object.values(SETTINGS_KINDS).find(({ folder }) => source.startsWith(`${folder}/`));
    if (!kind || !SETTINGS_FILE.test(source)) {
      warnings.push({ source, ...say("repository.left_out") });
      continue;
    }
    try {
      const read = readSettingsFile(kind, file, (text) =>
        warnings.push({ source, ...say("import.warning", { text }) }),
      );
      const other = files.find((each) => each.kind === kind && each.name === read.name)?.path;
      if (other) throw new Unreadable("repository.repeated", { other, kind: kind.name, name: read.name });
      files.push(read);
    } catch (error) {
      if (!(error instanceof Unreadable || isRefusal(error))) throw error;
      problems.push({ source, ...say(error) });
    }
  }
  return { files, problems, warnings };
}
