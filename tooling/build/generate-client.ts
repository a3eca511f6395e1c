import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { root } from "./locations";
import { whenChanged } from "./when-changed";

export async function generateClient(): Promise<void> {
  const folder = "lib/platform/database/generated";
  const sources = ["prisma/schema.prisma", "prisma/models", "node_modules/prisma/package.json"];
  await whenChanged({ sources, stamp: `${folder}/.sources`, output: `${folder}/client.ts` }, async () => {
    console.log("Generating the database client…");
    await promisify(execFile)(
      process.execPath,
      [join(root, "node_modules/prisma/build/index.js"), "generate", "--schema", "prisma"],
      {
        cwd: root,
        // Prisma would download its native schema engine, which generating never runs. Any executable will do.
        env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" },
      },
    );
  });
}
