import { DEFAULT_TEAM } from "@/lib/access/teams/membership";
import { OPTIONAL_FIELDS, specDescription } from "@/lib/formats/folder/agent-skills";
import { type ExportStamp, writeStamp } from "@/lib/formats/folder/export-stamp";
import { findNotFor } from "@/lib/formats/folder/find-not-for";
import type { FileContent, FolderFiles } from "@/lib/formats/folder/read-contents";
import { EXAMPLE_FILE, readExamples } from "@/lib/formats/folder/read-examples";
import { bodyOf } from "@/lib/formats/folder/read-skill-md";
import type { WithheldState } from "@/lib/formats/folder/read-state";
import { adoptFolderPython } from "@/lib/formats/python/adopt-python";
import { type Json, sameJson } from "@/lib/platform/json";
import type { Ownership } from "@/lib/skills/change-access";
import { definitionSchema, documentSchema, type SkillDocument } from "@/lib/skills/document";
import { exactJson, yamlText } from "./exact-text";
import { placeFiles } from "./place-files";

export type WriteOptions = {
  folderName: string;
  state?: WithheldState;
  stamp?: ExportStamp;
  ownership?: Ownership;
};

const DEFAULTS: Record<string, unknown> = definitionSchema.parse({ name: "any", description: "any" });
const FIELD_ORDER = [
  ...new Set([
    "name",
    "version",
    "state",
    "team",
    "shared_with",
    ...Object.keys(documentSchema.shape),
    "export_stamp",
  ]),
];

function specFields({ metadata }: SkillDocument): Record<string, string> {
  const fitting = Object.entries(OPTIONAL_FIELDS).flatMap(([key, maxLength]) => {
    const value = metadata[key];
    return typeof value === "string" && value && value.length <= maxLength ? [[key, value]] : [];
  });
  return Object.fromEntries(fitting);
}

/** Whether reading its `examples/` folder would bring back examples that were removed. */
function filesAddExamples({ examples, files }: SkillDocument): boolean {
  const fields = new Map([["examples", examples as Json]]);
  readExamples({ fields, metadata: new Map(), warn: () => {} }, new Map(Object.entries(files)));
  return !sameJson(fields.get("examples"), examples);
}

/** Whatever SKILL.md and the files do not say, without the fields that are at their defaults. */
function restOf(document: SkillDocument, body: string, inline: Record<string, FileContent>): object {
  const { description, instructions, metadata, not_for, owner, allowed_roles } = document;
  const inMarkdown = specFields(document);
  const fields = {
    ...document,
    description: specDescription(description) === description ? undefined : description,
    instructions: instructions === body ? "" : instructions,
    files: inline,
    metadata: Object.fromEntries(Object.entries(metadata).filter(([key]) => !Object.hasOwn(inMarkdown, key))),
    allowed_roles: allowed_roles?.length ? allowed_roles : undefined,
  };
  const isMistaken = adoptFolderPython(document) !== document;
  return {
    ...Object.fromEntries(Object.entries(fields).filter(([key, value]) => !sameJson(value, DEFAULTS[key]))),
    // Left out, these would be guessed from the rest of the folder.
    ...(findNotFor(body).length > 0 && { not_for }),
    ...(metadata.author !== undefined && { owner }),
    ...(document.entry && { input_schema: document.input_schema }),
    ...(isMistaken && { needs_executor: false }),
  };
}

/**
 * A skill as a folder that `readSkillFolder` reads back whole. Its SKILL.md holds only what the Agent Skills
 * specification allows, and the same skill always gives the same bytes.
 */
export function writeSkillFolder(
  document: SkillDocument,
  { folderName, state, stamp, ownership }: WriteOptions,
): FolderFiles {
  const keepsExamplesInline = filesAddExamples(document);
  const { beside, inline } = placeFiles(
    document.files,
    (path) => keepsExamplesInline && EXAMPLE_FILE.test(path),
  );
  const body = bodyOf(document.instructions);
  const frontmatter = Object.entries({
    name: folderName,
    description: specDescription(document.description),
    ...specFields(document),
  }).map(([key, value]) => `${key}: ${yamlText(value)}\n`);
  const rest: Record<string, unknown> = {
    ...restOf(document, body, inline),
    state,
    // A company with one team never has to think of it.
    team: ownership?.team === DEFAULT_TEAM ? undefined : ownership?.team,
    shared_with: ownership?.shared_with?.length ? ownership.shared_with.toSorted() : undefined,
    export_stamp: stamp && writeStamp(stamp),
  };
  const json = exactJson(Object.fromEntries(FIELD_ORDER.map((key) => [key, rest[key]])));
  return new Map([
    ["SKILL.md", Buffer.from(`---\n${frontmatter.join("")}---\n${body && `\n${body}\n`}`)],
    ["skill.json", Buffer.from(`${json}\n`)],
    ...beside,
  ]);
}
