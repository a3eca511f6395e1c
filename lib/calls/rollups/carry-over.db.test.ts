import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readMigrations } from "@/lib/platform/database/migrate";
import { openTestPlatform } from "@/test/platform";
import { root } from "@/tooling/build/locations";
import { readRollups } from "./read-rollups";

test("the hourly rollups of an earlier version are counted, whole", async () => {
  const platform = await openTestPlatform();
  onTestFinished(platform.close);
  const migrations = await readMigrations(join(root, "prisma", "migrations"));
  const [table] = /CREATE TABLE "call_rollups"[^;]+;/.exec(migrations[0].sql);
  await platform.pool.query(`${table}
    INSERT INTO call_rollups (hour, skill, version, agent, origin, outcome, calls, last_at, latency) VALUES
      ('2026-01-05 09:00Z', 'greet', '1.0.0', 'ant', 'live', 'succeeded', 7, '2026-01-05 09:59:59.999Z', '{"80": 5, "90": 2}'),
      ('2026-01-05 10:00Z', 'greet', '1.0.1', 'bee', 'live', 'timeout', 1, '2026-01-05 10:00Z', '{"90": 1}'),
      ('2026-01-05 10:00Z', 'greet', '1.0.1', 'bee', 'dry_run', 'succeeded', 9, '2026-01-05 10:30Z', '{"90": 9}');`);
  await platform.pool.query(migrations.find(({ name }) => name.endsWith("carry_over_rollups")).sql);

  const slots = [{ to: new Date("2026-01-05T10:00Z") }, { from: new Date("2026-01-05T10:00Z") }];
  const rows = await readRollups(platform, { topic: "skill", subjects: ["greet"], slots }, ["slot"], 2);
  expect(rows.map(({ rollup }) => rollup)).toMatchObject([
    {
      calls: 7,
      failures: 0,
      latency: new Map([
        [80, 5],
        [90, 2],
      ]),
    },
    { calls: 1, failures: 1, outcomes: { timeout: 1 } },
  ]);
});
