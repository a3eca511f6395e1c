import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readDataSets } from "@/bench/search/data-set";
import { withServer } from "@/bench/search/run";
import { measureGrouping } from "./measure-grouping";

const [folder] = process.argv.slice(2);
if (!folder)
  throw new Error("Name the folder of data sets: node --import tsx bench/demand/grouping.ts <folder>");

const sets = readDataSets(folder, "dev.jsonl").filter(({ hasExamples }) => !hasExamples);
const scratch = await mkdtemp(join(tmpdir(), "skillyard-demand-"));
try {
  await withServer(scratch, ({ services }) => measureGrouping(services, sets));
} finally {
  await rm(scratch, { recursive: true, force: true });
}
