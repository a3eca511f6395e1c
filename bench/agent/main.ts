// How often a real model ends up calling the right skill, in each chat mode, and the tokens that it takes.
// With --improve, what its proposals do to poor descriptions instead.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { readDataSets } from "@/bench/search/data-set";
import { messageOf } from "@/lib/platform/failure";
import { bundleWorkers } from "@/tooling/build/bundle";
import { generateClient } from "@/tooling/build/generate-client";

const USAGE =
  "Usage: npm run bench:agent -- <folder> --url <base URL> --model <name> [--requests 40] [--none 5] [--modes a,b] [--half held-out|tuning] [--improve <skills>] [--keep <folder>] [--verbose]";

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      url: { type: "string" },
      model: { type: "string" },
      requests: { type: "string", default: "40" },
      none: { type: "string", default: "5" },
      modes: { type: "string", default: "inject,search,two-stage" },
      half: { type: "string", default: "held-out" },
      improve: { type: "string" },
      keep: { type: "string" },
      verbose: { type: "boolean", default: false },
    },
  });
  const { url, model, keep } = values;
  const [folder] = positionals;
  const from = (path: string): string => resolve(process.env.INIT_CWD ?? "", path);
  const [set] = folder ? readDataSets(from(folder), "dev.jsonl") : [];
  if (!set || !url || !model) throw new Error(USAGE);
  await generateClient();
  await bundleWorkers();
  // It needs the generated client.
  const { benchAgent } = await import("./run");
  const dataDir = keep ? from(keep) : await mkdtemp(join(tmpdir(), "skillyard-bench-"));
  try {
    await benchAgent(dataDir, set, { ...values, url, model });
  } finally {
    if (!keep) await rm(dataDir, { recursive: true });
  }
}

await main().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
