import type { CodeLanguage } from "@/components/ui/code-languages";
import { MAIN_FILE } from "@/lib/skills/code/resolve-module";
import type { SkillDocument } from "@/lib/skills/document";
import { pythonEntry } from "@/lib/skills/steps/actions";

/** The fields that say what a skill's code is. */
export type Code = Pick<SkillDocument, "files" | "entry">;

export const PYTHON_MAIN = "main.py";
export const REQUIREMENTS = "requirements.txt";

const LANGUAGES: [RegExp, CodeLanguage][] = [
  [/\.m?[jt]s$/, "typescript"],
  [/\.pyi?$/, "python"],
  [/\.md$/, "markdown"],
  [/\.json$/, "json"],
  [/\.sql$/, "sql"],
];

export function languageOf(path: string): CodeLanguage {
  return LANGUAGES.find(([ending]) => ending.test(path))?.[1] ?? "text";
}

export function isCodeFile(path: string): boolean {
  return ["typescript", "python"].includes(languageOf(path));
}

/** The file whose functions a call runs. It may not be there yet. */
export function mainFileOf(code: Code): string {
  return pythonEntry(code)?.file ?? MAIN_FILE;
}

export function mainTextOf(code: Code): string | undefined {
  const text = code.files[mainFileOf(code)];
  return typeof text === "string" ? text : undefined;
}

export function hasCode(code: Code): boolean {
  return code.entry !== undefined || mainTextOf(code) !== undefined;
}
