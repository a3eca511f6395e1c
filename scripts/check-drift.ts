import { schemaChanges } from "./database/schema-changes";

const sql = await schemaChanges();
if (sql === undefined) {
  console.log("The migrations match the Prisma schema.");
} else {
  console.error(`${sql}\nThe Prisma schema needs the SQL above. Run: npm run db:migration -- NAME`);
  process.exitCode = 1;
}
