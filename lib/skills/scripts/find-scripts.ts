import type { SkillDefinition } from "@/lib/skills/document";
import { runKind } from "@/lib/skills/steps/actions";

export type Language = "python" | "shell" | "node";

const LANGUAGES: { language: Language; ending: RegExp; firstLine: RegExp }[] = [
  { language: "python", ending: /\.py$/i, firstLine: /^#!.*\b(python[\d.]*|uv run)\b/ },
  { language: "shell", ending: /\.(ba)?sh$/i, firstLine: /^#!.*\b(ba|da)?sh\b/ },
  { language: "node", ending: /\.[cm]?js$/i, firstLine: /^#!.*\bnode\b/ },
];
const NEVER_RUN =
  /(^|\/)(tests?\/|node_modules\/|test_[^/]*$|(__init__|conftest)\.py$)|\.(test|min)\.[cm]?js$/;

export function languageOf(path: string, content: unknown): Language | undefined {
  const text = typeof content === "string" && !/\.[^/]*$/.test(path) ? content.slice(0, 200) : "";
  return LANGUAGES.find(({ ending, firstLine }) => ending.test(path) || firstLine.test(text))?.language;
}

/** The files that `capabilities.scripts` would let a model run. A skill's own code is not among them. */
export function findScripts(definition: SkillDefinition): string[] {
  const { files, entry, instructions } = definition;
  const hasCode = runKind(definition) !== "instructions";
  return Object.keys(files).filter(
    (path) =>
      languageOf(path, files[path]) &&
      !NEVER_RUN.test(path) &&
      path !== entry?.split(":")[0] &&
      (!hasCode || path.startsWith("scripts/") || instructions.includes(path)),
  );
}

/** Those that a model may run now. */
export function runnableScripts(definition: SkillDefinition): string[] {
  return definition.capabilities.scripts ? findScripts(definition) : [];
}

/** Instructions write one script as `x.py`, `./scripts/x.py` or `{baseDir}/scripts/x.py`. */
export function matchScript(scripts: string[], written: string): string | undefined {
  const path = written.trim().replaceAll("\\", "/").replace(/^\.\//, "");
  if (scripts.includes(path)) return path;
  const [longest] = scripts.filter((each) => path.endsWith(`/${each}`)).sort((a, b) => b.length - a.length);
  const fuller = scripts.filter((each) => each.endsWith(`/${path}`));
  return longest ?? (fuller.length === 1 ? fuller[0] : undefined);
}
