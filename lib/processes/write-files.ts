import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

/** Into a folder that no confined program has written to yet. Their paths have been checked with their document. */
export async function writeFiles(
  folder: string,
  files: Record<string, string | Buffer | { base64: string }>,
): Promise<void> {
  for (const [path, content] of Object.entries(files)) {
    const file = join(folder, path);
    await mkdir(dirname(file), { recursive: true });
    const isEncoded = typeof content !== "string" && "base64" in content;
    await writeFile(file, isEncoded ? Buffer.from(content.base64, "base64") : content, { mode: 0o755 });
  }
}
