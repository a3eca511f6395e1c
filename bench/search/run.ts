import { randomUUID } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { availableParallelism, cpus } from "node:os";
import { type RunningServer, startServer } from "@/lib/cli/start-server";
import { loadConfig } from "@/lib/platform/config";
import type { DataSet } from "./data-set";
import { loadSkills } from "./load-skills";
import { measurePreview } from "./measure-preview";
import { measureQuality } from "./measure-quality";
import { measureScale, measureTokens } from "./measure-scale";
import { printTable } from "./table";

/** A server with no skills, on the embedded database in `dataDir`, whatever DATABASE_URL says. */
export async function withServer<Result>(
  dataDir: string,
  use: (server: RunningServer) => Promise<Result>,
): Promise<Result> {
  const config = loadConfig({
    SKILLYARD_EMBEDDING_MODEL: process.env.SKILLYARD_EMBEDDING_MODEL,
    SKILLYARD_MODEL_CACHE: process.env.SKILLYARD_MODEL_CACHE,
    HF_ENDPOINT: process.env.HF_ENDPOINT,
    PORT: "0",
    SKILLYARD_DATA_DIR: `${dataDir}/search-bench`,
    SKILLYARD_SKILLS_DIR: `${dataDir}/search-bench/no-skills`,
    SKILLYARD_ADMIN_TOKEN: randomUUID(),
    SKILLYARD_LOG_LEVEL: "error",
  });
  await mkdir(config.skillsDir, { recursive: true });
  const server = await startServer(config, { console: "none" });
  try {
    await loadSkills(server.services, []);
    return await use(server);
  } finally {
    await server.close();
  }
}

export function benchQuality(dataDir: string, sets: DataSet[]): Promise<void> {
  return withServer(dataDir, async ({ services }) => {
    console.log(`Model: ${services.search.status().model}`);
    const rows = [];
    for (const set of sets) {
      console.error(`Measuring ${set.name}…`);
      rows.push(await measureQuality(services, set));
    }
    printTable(
      "Ranking: nDCG@5 unless named, in percent",
      rows.map((row) => row.ranking),
    );
    printTable(
      "Confidence, in percent",
      rows.map((row) => row.confidence),
    );
    printTable(
      "Learning from the tuning half: nDCG@5 on the held-out half",
      rows.map((row) => row.learning),
    );
  });
}

export async function benchSpeed(dataDir: string, all: DataSet[]): Promise<void> {
  const sets = all.filter(({ hasExamples }) => !hasExamples);
  console.log(`\n${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}`);
  const small = await withServer(dataDir, async (server) => {
    const row = await measureScale(server, sets, 1_000);
    printTable("Tokens in the tool list, at 1,000 skills", [await measureTokens(server, sets)]);
    printTable("The routing preview, in ms", [await measurePreview(server.services, sets)]);
    return row;
  });
  const large = await withServer(dataDir, (server) => measureScale(server, sets, 10_000));
  printTable("POST /search with unseen queries, one at a time, in ms", [small, large]);
  console.log(
    `\np95 at 10,000 skills is ${(Number(large.p95) / Number(small.p95)).toFixed(2)} times that at 1,000.`,
  );
}
