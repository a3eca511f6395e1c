import { toFailure } from "@/lib/platform/failure";
import { sayAt } from "@/lib/platform/message";
import type { FieldProblem } from "@/lib/platform/refusal";
import type { RuntimeServices } from "@/lib/runtime/services";
import { loadedFiles, type PythonCode } from "@/lib/skills/python/inspect-python";

/** Python's own syntax errors in the files that a call loads. If Python cannot be asked, `entry` gets the reason. */
export async function compilePython(
  { python }: Pick<RuntimeServices, "python">,
  code: PythonCode,
): Promise<FieldProblem[]> {
  const files = loadedFiles(code);
  if (Object.keys(files).length === 0) return [];
  try {
    return (await python.compile(files)).map(({ path, line, column, reason }) => ({
      ...sayAt(`files.${path}`, "code.syntax", { line, column, reason }),
      line,
      column,
    }));
  } catch (error) {
    return [sayAt("entry", toFailure(error))];
  }
}
