import { copyFile, mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { appRoot } from "@/lib/platform/paths";

/** A folder that a command may be granted, which holds the test server's script. */
export async function commandFolder() {
  const folder = await realpath(await mkdtemp(join(tmpdir(), "mcp-test-")));
  const script = join(folder, "server.mjs");
  await copyFile(join(appRoot(), "test/stdio-program.mjs"), script);
  return { folder, script, remove: () => rm(folder, { recursive: true, force: true }) };
}
