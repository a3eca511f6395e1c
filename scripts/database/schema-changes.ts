import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { PrismaPg } from "@prisma/adapter-pg";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import type { Pool, QueryConfig, QueryResult } from "pg";
import { loadConfig } from "@/lib/platform/config";
import { openDatabase } from "@/lib/platform/database/open-database";
import { createLogger } from "@/lib/platform/logger";
import { bundleWorkers } from "@/tooling/build/bundle";
import { root } from "@/tooling/build/locations";
import { scratchDataFolder } from "@/tooling/scratch-data-folder";

type Engine = typeof import("@prisma/schema-engine-wasm");
type Bindings = Engine & { __wbg_set_wasm(exports: WebAssembly.Exports): void };

/** Catalogue types that the adapter cannot read (`char`, `name` and their arrays), as `text` and `text[]`. */
const READABLE_TYPES: Record<number, number> = { 18: 25, 19: 25, 1002: 1009, 1003: 1009 };

/** The SQL that takes the committed migrations to the Prisma schema, or undefined when they already agree. */
export async function schemaChanges(): Promise<string | undefined> {
  await bundleWorkers();
  const scratch = await scratchDataFolder();
  const config = loadConfig({ SKILLYARD_DATA_DIR: scratch.path });
  const database = await openDatabase(config, { log: createLogger("error") });
  try {
    return await diffWithSchema(database.pool);
  } finally {
    await database.close();
    await scratch.remove();
  }
}

async function diffWithSchema(pool: Pool): Promise<string | undefined> {
  const folder = join(root, "prisma");
  const paths = (await readdir(folder, { recursive: true }))
    .filter((path) => path.endsWith(".prisma"))
    .sort();
  const files = await Promise.all(
    paths.map(async (path) => ({ path, content: await readFile(join(folder, path), "utf8") })),
  );
  const { SchemaEngine } = await loadEngine();
  const engine = await SchemaEngine.new(
    { datamodels: files.map(({ path, content }) => [path, content]) },
    () => {},
    bindMigrationAwareSqlAdapterFactory(new PrismaPg(withReadableCatalogue(pool))),
  );
  const { exitCode, stdout } = await engine.diff({
    from: { tag: "schemaDatasource", files, configDir: "." },
    to: { tag: "schemaDatamodel", files },
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  return exitCode === 0 ? undefined : (stdout ?? "");
}

/** The package's entry imports its .wasm file as a module, which Node 20 cannot do. */
async function loadEngine(): Promise<Engine> {
  const entry = import.meta.resolve("@prisma/schema-engine-wasm");
  const bindings: Bindings = await import(new URL("schema_engine_bg.js", entry).href);
  const { instance } = await WebAssembly.instantiate(
    await readFile(new URL("schema_engine_bg.wasm", entry)),
    {
      "./schema_engine_bg.js": bindings as unknown as WebAssembly.ModuleImports,
    },
  );
  bindings.__wbg_set_wasm(instance.exports);
  (instance.exports.__wbindgen_start as () => void)();
  Object.assign(globalThis, { PRISMA_WASM_PANIC_REGISTRY: { set_message: console.error } });
  return bindings;
}

function withReadableCatalogue(pool: Pool): Pool {
  const original = pool.query.bind(pool);
  async function query(statement: QueryConfig, values?: unknown[]): Promise<QueryResult> {
    const result = await original(statement, values);
    for (const field of result.fields)
      field.dataTypeID = READABLE_TYPES[field.dataTypeID] ?? field.dataTypeID;
    const columns = result.fields.map(({ name }) => name);
    if (columns.includes("constraint_definition")) {
      // Newer Postgres lists NOT NULL among the constraints, and the engine panics on that kind.
      result.rows = result.rows.filter((row) => row[columns.indexOf("constraint_type")] !== "n");
    }
    return result;
  }
  return Object.assign(pool, { query });
}
