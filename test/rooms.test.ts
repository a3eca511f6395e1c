import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { root } from "@/tooling/build/locations";
import { emptyFolder } from "@/tooling/empty-folder";

const ROOMS = [
  "platform",
  "processes",
  "access",
  "skills",
  "formats",
  "routing",
  "connectors",
  "calls",
  "runtime",
  "chat",
  "evaluations",
  "releases",
  "authoring",
  "playground",
  "insights",
  "alerts",
  "retention",
  "repository",
  "sample",
  "api",
  "cli",
];

/** Lints one file for each import, under the project's own configuration, and returns the refused files. */
async function refusedFiles(imports, rule = "style/noRestrictedImports") {
  const folder = await emptyFolder();
  onTestFinished(folder.remove);
  copyFileSync(join(root, "biome.json"), join(folder.path, "biome.json"));
  for (const { file, source } of imports) {
    mkdirSync(dirname(join(folder.path, file)), { recursive: true });
    writeFileSync(join(folder.path, file), `import { thing } from "${source}";\n\nconsole.log(thing);\n`);
  }
  const { stdout } = spawnSync(
    join(root, "node_modules", ".bin", "biome"),
    ["lint", "--vcs-enabled=false", "--reporter=github", "--max-diagnostics=none"],
    { cwd: folder.path, encoding: "utf8" },
  );
  const errors = stdout.matchAll(new RegExp(`^::error title=lint/${rule},file=([^,]+)`, "gm"));
  return [...errors].map(([, file]) => file.replace(`${folder.path}/`, "")).sort();
}

test("everything in lib/ is in a room that the rule knows", () => {
  const entries = readdirSync(join(root, "lib")).filter((name) => !name.startsWith("."));
  expect(entries.filter((name) => !ROOMS.includes(name))).toEqual([]);
});

test("a room may import from itself and the rooms before it, and from nowhere else in the project", async () => {
  const imports = ROOMS.flatMap((room, position) => [
    ...ROOMS.map((other, otherPosition) => ({
      file: `lib/${room}/inner/from-${other}.ts`,
      source: `@/lib/${other}/inner/thing`,
      allowed: otherPosition <= position,
    })),
    { file: `lib/${room}/from-app.ts`, source: "@/app/thing", allowed: false },
    { file: `lib/${room}/from-components.ts`, source: "@/components/thing", allowed: false },
    { file: `lib/${room}/from-parent.ts`, source: "../cli/thing", allowed: false },
    { file: `lib/${room}/inner/from-grandparent.ts`, source: "../../cli/thing", allowed: false },
  ]);
  imports.push(
    { file: "app/prisma.ts", source: "@prisma/client", allowed: false },
    { file: "components/database.ts", source: "@/lib/platform/database/db", allowed: false },
    { file: "components/server.ts", source: "@/app/_server/load", allowed: false },
    { file: "bench/script.ts", source: "@/scripts/thing", allowed: false },
    { file: "scripts/bench.ts", source: "@/bench/thing", allowed: false },
  );
  const forbidden = imports.filter(({ allowed }) => !allowed).map(({ file }) => file);
  expect(await refusedFiles(imports)).toEqual(forbidden.sort());
});

test("two files may not import each other", async () => {
  const imports = [
    { file: "lib/chat/one.ts", source: "./other" },
    { file: "lib/chat/other.ts", source: "./one" },
    { file: "lib/chat/third.ts", source: "./one" },
  ];
  expect(await refusedFiles(imports, "suspicious/noImportCycles")).toEqual([
    "lib/chat/one.ts",
    "lib/chat/other.ts",
  ]);
});
