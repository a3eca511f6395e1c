import { isDeepStrictEqual } from "node:util";
import { attempt } from "es-toolkit";
import { placeFiles } from "@/lib/formats/export/place-files";
import { writeSkillFolder } from "@/lib/formats/export/write-skill-folder";
import { SKILL_JSON, SKILL_MD } from "@/lib/formats/folder/file-names";
import type { FolderFiles } from "@/lib/formats/folder/read-contents";
import { type ReadOptions, readSkillFolder } from "@/lib/formats/folder/read-skill-folder";
import { bodyOf } from "@/lib/formats/folder/read-skill-md";
import type { WithheldState } from "@/lib/formats/folder/read-state";
import type { Json, JsonObject } from "@/lib/platform/json";
import { editJson, editText, editYaml, type FieldEdits } from "@/lib/repository/files/edit-fields";
import { differingFields } from "@/lib/repository/plan/field-changes";
import type { Ownership } from "@/lib/skills/change-access";
import type { SkillDocument } from "@/lib/skills/document";
import { definitionOf } from "@/lib/skills/read-document";
import { digestOf } from "@/lib/skills/store-version";

/** A skill as the server has it. The lists are sorted. */
export type SkillState = { document: SkillDocument; state: WithheldState | undefined; ownership: Ownership };

/** In a SKILL.md these would also be metadata, and so make a new version. */
const OF_THE_SKILL = ["state", "team", "shared_with"];
const FRONTMATTER = /^(\s*---\n)(.*?\n)(---\n?)(.*)$/s;

function editInPlace(
  files: FolderFiles,
  before: JsonObject,
  after: JsonObject,
  fields: string[],
): FolderFiles {
  const edited = new Map(files);
  const [markdown, json = "skill.json"] = [SKILL_MD, SKILL_JSON].map((name) =>
    [...files.keys()].find((path) => name.test(path)),
  );
  const written = Buffer.from(files.get(json) ?? "{}\n");
  const [inJson, inYaml]: [FieldEdits, FieldEdits] = [new Map(), new Map()];
  for (const field of fields) {
    const isInJson =
      !markdown || new RegExp(`^(\\{ ?| {0,2}|\\t)"${field}"\\s*:`, "m").test(written.toString());
    // Only what the Agent Skills format knows goes into a SKILL.md that has a skill.json beside it.
    const isNew =
      files.has(json) &&
      markdown &&
      !new RegExp(`^${field}:`, "m").test(Buffer.from(files.get(markdown) ?? "").toString());
    if (field === "files" || (field === "instructions" && !isInJson)) continue;
    if (OF_THE_SKILL.includes(field))
      inJson.set(field, after[field] ?? (field === "shared_with" ? [] : undefined));
    else (isInJson || isNew ? inJson : inYaml).set(field, after[field]);
  }
  if (inJson.size > 0)
    edited.set(
      json,
      editText(written, (text) => editJson(text, inJson)),
    );
  if (markdown) {
    const body = bodyOf(String(after.instructions));
    const edit = (text: string): string =>
      text.replace(FRONTMATTER, (_whole, opening, yaml, closing, rest) =>
        [
          opening,
          editYaml(yaml, inYaml),
          closing,
          fields.includes("instructions") ? `\n${body}\n` : rest,
        ].join(""),
      );
    if (inYaml.size > 0 || fields.includes("instructions"))
      edited.set(markdown, editText(files.get(markdown) as Uint8Array, edit));
  }
  const [old, next] = [before.files, after.files] as [SkillDocument["files"], SkillDocument["files"]];
  const { beside } = placeFiles(next);
  for (const path of differingFields(old, next)) {
    const [was, bytes, content] = [files.get(path), beside.get(path), next[path]];
    if (!bytes) edited.delete(path);
    else edited.set(path, was && typeof content === "string" ? editText(was, () => content) : bytes);
  }
  return edited;
}

/** A folder's files with the server's edit: in the lines that say it, or else written anew as an export would be. */
export function editSkillFolder(
  files: FolderFiles,
  { document, state, ownership }: SkillState,
  options: ReadOptions,
): FolderFiles {
  const flat = (
    of: SkillDocument,
    withheld: Json | undefined,
    { team, shared_with }: Ownership = {},
  ): JsonObject =>
    ({
      ...definitionOf(of),
      allowed_agents: [...new Set(of.allowed_agents)].sort(),
      allowed_roles: [...new Set(of.allowed_roles)].sort(),
      state: withheld,
      team: team ?? undefined,
      shared_with: shared_with?.length ? [...new Set(shared_with)].sort() : undefined,
    }) as JsonObject;
  const after = flat(document, state, ownership);
  const isRight = (candidate: FolderFiles): boolean => {
    const read = readSkillFolder(candidate, options);
    // The digest also knows the order of a schema's fields.
    return (
      read.ok &&
      isDeepStrictEqual(flat(read.document, read.state, read.ownership), after) &&
      digestOf(definitionOf(read.document)) === digestOf(definitionOf(document))
    );
  };
  const applied = readSkillFolder(files, options);
  if (applied.ok) {
    const before = flat(applied.document, applied.state, applied.ownership);
    const [, edited] = attempt(() => editInPlace(files, before, after, differingFields(before, after)));
    if (edited && isRight(edited)) return edited;
  }
  return writeSkillFolder(document, { folderName: options.folderName, state, ownership });
}
