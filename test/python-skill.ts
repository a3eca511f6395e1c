/** Removes the margin that a test's source has, as Python needs. */
export function py(source: string): string {
  const margin = /^\n( *)/.exec(source)?.[1] ?? "";
  return source.replace(/^\n/, "").replace(new RegExp(`^ {0,${margin.length}}`, "gm"), "");
}

/** A skill whose main.py is `source`. It takes any input. */
export function pythonSkill(name: string, source: string, more: Record<string, unknown> = {}) {
  return {
    name,
    entry: "main.py",
    input_schema: { type: "object", additionalProperties: true },
    ...more,
    files: { [String(more.entry ?? "main.py").split(":")[0] ?? ""]: py(source), ...(more.files as object) },
  };
}
