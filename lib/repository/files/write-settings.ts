import { isDeepStrictEqual } from "node:util";
import { attempt } from "es-toolkit";
import { exactJson } from "@/lib/formats/export/exact-text";
import type { ImportFile } from "@/lib/formats/import/entry";
import type { SettingsKind, Stored } from "@/lib/repository/kinds/kind";
import { editJson, editText, editYaml, writeYaml } from "./edit-fields";
import { readSettingsFile } from "./read-settings";
import { fill, variableFor } from "./variables";

type Thing = { kind: SettingsKind; name: string; stored: Stored };

/** `applied` is the file that there is, whose plain values only a manager may see again. */
type Options = { path: string; applied?: Uint8Array; isManager: boolean };

/** The file that says what is stored: the applied one with the fewest edits, else a new one. */
export function writeSettings(
  { kind, name, stored }: Thing,
  { path, applied, isManager }: Options,
): ImportFile {
  const [, earlier] = attempt(() => applied && readSettingsFile(kind, { path, bytes: applied }));
  const content = kind.write(stored.fields, (path) => {
    const secret = earlier?.secrets.get(path);
    const holds =
      secret?.variables.length ||
      (isManager && fill(secret?.text ?? "", String) === stored.secrets.get(path));
    return secret && holds ? secret.text : variableFor(name, path);
  });
  const isRight = (file: ImportFile): boolean => {
    const [, read] = attempt(() => readSettingsFile(kind, file));
    return read?.name === name && isDeepStrictEqual({ ...stored.fields, ...read.fields }, stored.fields);
  };

  const isJson = /\.json$/i.test(path);
  const candidates: ImportFile[] = [];
  if (earlier && (isManager || earlier.secrets.size === 0)) {
    const before = kind.write(
      { ...stored.fields, ...earlier.fields },
      (at) => earlier.secrets.get(at)?.text ?? "",
    );
    const fields = Object.keys({ ...before, ...content }).filter(
      (field) => !isDeepStrictEqual(before[field], content[field]),
    );
    const edits = new Map(fields.map((field) => [field, content[field]]));
    const edit = (text: string): string => (isJson ? editJson : editYaml)(text, edits);
    candidates.push({ path, bytes: edits.size > 0 ? editText(earlier.bytes, edit) : earlier.bytes });
  }
  if (!isJson) candidates.push({ path, bytes: Buffer.from(writeYaml({ name, ...content })) });
  // YAML has a lower limit, and its reader tidies text.
  const exact = Buffer.from(`${exactJson({ name, ...content })}\n`);
  return candidates.find(isRight) ?? { path: path.replace(/\.\w+$/, ".json"), bytes: exact };
}
