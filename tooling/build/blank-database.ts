import { mkdir, rename } from "node:fs/promises";
import { dirname } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { create } from "tar";
import { blankDatabaseFile } from "@/lib/platform/paths";
import { emptyFolder } from "@/tooling/empty-folder";
import { whenChanged } from "./when-changed";

/** Every new embedded database starts from this archive. Unpacking it is quicker than Postgres's `initdb`. */
export async function packBlankDatabase(): Promise<void> {
  const file = blankDatabaseFile();
  await mkdir(dirname(file), { recursive: true });
  const sources = ["node_modules/@electric-sql/pglite/package.json"];
  await whenChanged({ sources, stamp: `${file}.sha256`, output: file }, async () => {
    const folder = await emptyFolder();
    const draft = `${file}.${process.pid}`;
    try {
      await (await PGlite.create(folder.path)).close();
      await create({ file: draft, cwd: folder.path, gzip: true, portable: true }, ["."]);
      await rename(draft, file);
    } finally {
      await folder.remove();
    }
  });
}
