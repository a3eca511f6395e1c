/** Pasted text has no file name, and the name says how a file is read. */
export function namePasted(pasted: string): string {
  const [first = "", ...rest] = pasted.split(/[\r\n]/).flatMap((line) => line.trim() || []);
  if (first === "---" && rest.includes("---")) return "SKILL.md";
  // No line of YAML or JSON can start with @.
  if (/^@(\w+\.)?skill\b/m.test(pasted)) return "pasted.py";
  if (!/^[[{]/.test(first)) return "pasted.yaml";
  return first.endsWith("}") && rest[0]?.startsWith("{") ? "pasted.jsonl" : "pasted.json";
}
