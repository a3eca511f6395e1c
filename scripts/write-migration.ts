import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { generateClient } from "@/tooling/build/generate-client";
import { root } from "@/tooling/build/locations";
import { schemaChanges } from "./database/schema-changes";

const [name = ""] = process.argv.slice(2);
if (!/^[\w-]+$/.test(name)) {
  console.error("Name the migration with letters, digits and underscores: npm run db:migration -- add_notes");
  process.exit(1);
}

const sql = await schemaChanges();
if (sql === undefined) {
  console.log("The migrations already match the Prisma schema.");
} else {
  const timestamp = new Date().toISOString().replaceAll(/\D/g, "").slice(0, "YYYYMMDDhhmmss".length);
  const folder = join("prisma", "migrations", `${timestamp}_${name}`);
  await mkdir(join(root, folder));
  await writeFile(join(root, folder, "migration.sql"), `${sql.trim()}\n`);
  console.log(`Wrote ${join(folder, "migration.sql")}. Read it before you commit it.`);
}
await generateClient();
