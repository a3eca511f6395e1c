import { isJsonObject } from "@/lib/platform/json";
import { describeProblems } from "@/lib/platform/refusal";
import { readDocument } from "@/lib/skills/read-document";
import { OWNER_YAML, SKILL_JSON, SKILL_MD } from "./file-names";
import { type Gathered, gatherFields } from "./gather-fields";
import { type Marked, markForeignExecutor } from "./mark-foreign-executor";
import { parseJson } from "./parse-json";
import { parseYaml } from "./parse-yaml";
import { type KindOfName, readCapabilities } from "./read-capabilities";
import { readExamples } from "./read-examples";
import { type FileContent, type FolderFiles, readFiles } from "./read-files";
import { readName, readVersion } from "./read-identity";
import { readOwner } from "./read-owner";
import { readRouting } from "./read-routing";
import { readSchemas } from "./read-schemas";
import { readSkillMd } from "./read-skill-md";
import { readSteps } from "./read-steps";
import { Unreadable } from "./unreadable";

export type FolderReading = (Marked & { ok: true; warnings: string[] }) | { ok: false; reason: string };

export type ReadOptions = {
  /** Names the skill when its files do not. */
  folderName: string;
  kindOf?: KindOfName;
};

type TextFile = { path: string; text: string };

function takeFile(files: Map<string, FileContent>, name: RegExp): TextFile | undefined {
  const [path, other] = [...files.keys()].filter((each) => name.test(each));
  if (!path) return undefined;
  if (other) throw new Unreadable(`It has both ${path} and ${other}. Keep one.`);
  const text = (files.get(path) as string).normalize();
  files.delete(path);
  return { path, text };
}

/** Takes SKILL.md and skill.json out of `files`, and gives the Markdown body. */
function gatherManifests(gathered: Gathered, files: Map<string, FileContent>): string {
  const markdown = takeFile(files, SKILL_MD);
  const json = takeFile(files, SKILL_JSON);
  if (!markdown && !json) throw new Unreadable("It has no SKILL.md or skill.json. Add one.");
  const { frontmatter, body } = readSkillMd(markdown?.text ?? "", markdown?.path ?? "", gathered.warn);
  gatherFields(gathered, markdown?.path ?? "", frontmatter);
  if (json) {
    const written = parseJson(json.text, json.path);
    if (!isJsonObject(written))
      throw new Unreadable(`${json.path} must hold one object, with a description.`);
    gatherFields(gathered, json.path, written);
  }
  if (!gathered.fields.has("description")) {
    const place = json?.path ?? `the frontmatter of ${markdown?.path}, between two lines of --- at its top`;
    throw new Unreadable(`It has no description. Add "description" to ${place}.`);
  }
  if (body && (gathered.fields.get("instructions") || body) !== body)
    gathered.warn('The body of SKILL.md is used, and not the field "instructions".');
  if (body) gathered.fields.set("instructions", body);
  return body;
}

function readOrThrow(
  folder: FolderFiles,
  { folderName, kindOf = () => undefined }: ReadOptions,
): FolderReading {
  const warnings: string[] = [];
  const gathered: Gathered = {
    fields: new Map(),
    metadata: new Map(),
    warn: (message) => warnings.push(message),
  };
  const { fields, metadata, warn } = gathered;
  const files = readFiles(folder, warn);
  const body = gatherManifests(gathered, files);
  const owner = takeFile(files, OWNER_YAML);

  readName(gathered, folderName);
  readVersion(gathered);
  readOwner(gathered, owner && parseYaml(owner.text, { file: owner.path }, warn));
  readSchemas(gathered);
  readCapabilities(gathered, kindOf);
  readRouting(gathered, body);
  readSteps(gathered);
  readExamples(gathered, files);

  const inline = fields.get("files") ?? {};
  const read = readDocument({
    ...Object.fromEntries(fields),
    files: isJsonObject(inline) ? { ...inline, ...Object.fromEntries(files) } : inline,
    metadata: Object.fromEntries(metadata),
  });
  if (!read.ok) throw new Unreadable(describeProblems(read.problems));
  return { ok: true, ...markForeignExecutor(read.value, warn), warnings };
}

/** Reads one skill from its SKILL.md, its skill.json or both, and the files beside them. */
export function readSkillFolder(folder: FolderFiles, options: ReadOptions): FolderReading {
  try {
    return readOrThrow(folder, options);
  } catch (error) {
    if (error instanceof Unreadable) return { ok: false, reason: error.message };
    throw error;
  }
}
