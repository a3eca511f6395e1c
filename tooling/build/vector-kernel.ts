import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { vectorKernelFile } from "@/lib/platform/paths";
import { root } from "./locations";
import { whenChanged } from "./when-changed";

const SOURCE = "lib/routing/search/vector-kernel.wat";

export async function assembleVectorKernel(): Promise<void> {
  const file = vectorKernelFile();
  await mkdir(dirname(file), { recursive: true });
  await whenChanged({ sources: [SOURCE], stamp: `${file}.sha256`, output: file }, async () => {
    const wabt = await (await import("wabt")).default();
    const draft = `${file}.${process.pid}`;
    await writeFile(
      draft,
      wabt.parseWat(SOURCE, await readFile(join(root, SOURCE), "utf8")).toBinary({}).buffer,
    );
    await rename(draft, file);
  });
}
