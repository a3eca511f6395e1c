import { mkdtemp, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { z } from "zod";
import { writeBackup } from "@/lib/platform/backup/write-backup";
import type { Platform } from "@/lib/platform/platform";
import { commitChange } from "./commit-change";
import { verb } from "./verb";

/** It goes through a file, so that a slow client never holds a database connection. */
export const downloadBackup = verb({
  access: "backups:take",
  input: z.object({}),
  run: async (platform: Platform, actor) => {
    await commitChange(platform, actor, "access", async ({ audit }) =>
      audit({ action: "backup.downloaded", subject: "database" }),
    );
    const folder = await mkdtemp(join(tmpdir(), "skillyard-backup-"));
    try {
      const { created_at } = await writeBackup(platform, join(folder, "backup"));
      const file = await open(join(folder, "backup"));
      const headers = {
        "content-type": "application/gzip",
        "content-length": String((await file.stat()).size),
        "content-disposition": `attachment; filename="skillyard-${created_at.slice(0, 10)}.jsonl.gz"`,
        "cache-control": "no-store",
      };
      return { headers, content: file.createReadStream() };
    } finally {
      // An open file outlives its name.
      await rm(folder, { recursive: true, force: true });
    }
  },
});
