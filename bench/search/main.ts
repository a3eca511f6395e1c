import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "@/lib/platform/failure";
import { bundleWorkers } from "@/tooling/build/bundle";
import { generateClient } from "@/tooling/build/generate-client";
import { readDataSets } from "./data-set";

const USAGE =
  "Usage: npm run bench:search -- <folder> [--only quality|speed] [--queries dev.jsonl] [--keep <folder>]";

/** npm runs scripts in the project's folder, and says where it was called from. */
function fromCaller(path: string): string {
  return resolve(process.env.INIT_CWD ?? "", path);
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      only: { type: "string" },
      keep: { type: "string" },
      queries: { type: "string", default: "dev.jsonl" },
    },
  });
  const [folder] = positionals;
  if (!folder || ![undefined, "quality", "speed"].includes(values.only)) throw new Error(USAGE);
  const sets = readDataSets(fromCaller(folder), values.queries);
  await generateClient();
  await bundleWorkers();
  // It needs the generated client.
  const { benchQuality, benchSpeed } = await import("./run");
  const dataDir = values.keep ? fromCaller(values.keep) : await mkdtemp(join(tmpdir(), "skillyard-bench-"));
  try {
    if (values.only !== "speed") await benchQuality(dataDir, sets);
    if (values.only !== "quality") await benchSpeed(dataDir, sets);
  } finally {
    if (!values.keep) await rm(dataDir, { recursive: true });
  }
}

await main().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
