import { messageOf } from "@/lib/platform/failure";
import { inWords } from "@/lib/platform/message";
import { examplesOf } from "@/lib/routing/search/entry";
import type { SkillDefinition } from "@/lib/skills/document";
import { type KnownCase, known } from "./case";
import { readCaseFile } from "./read-case-file";

/** A skill's examples, and the cases in its authors' own files. `warn` hears of a file that cannot be read. */
export function casesInSkill(definition: SkillDefinition, warn: (message: string) => void): KnownCase[] {
  const { name, files } = definition;
  const inFiles = Object.entries(files).flatMap(([path, text]) => {
    if (typeof text !== "string" || !/\.(jsonl?|csv)$/i.test(path) || !text.includes("should_trigger"))
      return [];
    try {
      return readCaseFile(text, name);
    } catch (error) {
      warn(inWords("case.unread_file", { name, path, cause: messageOf(error) }));
      return [];
    }
  });
  return [
    ...inFiles.map(({ place: _place, ...each }) => known("skill_file", each)),
    ...examplesOf(definition).map((request) => known("example", { request, skill: name })),
  ];
}
