import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "@/tooling/build/locations";

const WRITES = [
  /\.rollout\s*\.(create|update|upsert|delete)/,
  /\brollouts?:\s*\{\s*(create|update|upsert|delete|set|connectOrCreate)/,
  /(UPDATE|INTO|DELETE\s+FROM|TRUNCATE)\s+"?rollouts\b/i,
  /table:\s*"rollouts"/,
];

test("nothing else writes the rollouts table", () => {
  const writers = ["lib", "app", "scripts"]
    .flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file)),
    )
    .filter((file) => /(?<!\.test)\.tsx?$/.test(file) && !file.includes("generated"))
    .filter((file) => {
      const source = readFileSync(join(root, file), "utf8");
      return WRITES.some((write) => write.test(source));
    });
  expect(writers).toEqual([join("lib", "skills", "rollouts", "apply-event.ts")]);
});
