import { randomUUID } from "node:crypto";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { loadConfig } from "@/lib/platform/config";
import { createLogger } from "@/lib/platform/logger";
import { testEnvironment } from "@/test/platform";
import { openDatabase } from "./open-database";

test.runIf(process.env.TEST_DATABASE_URL)(
  "a user who cannot make the job queue's schema is told what to grant, and nothing is migrated",
  async () => {
    const { env, cleanUp } = await testEnvironment();
    const owner = new pg.Client(env.DATABASE_URL);
    const role = `r${randomUUID().replaceAll("-", "")}`;
    await owner.connect();
    onTestFinished(async () => {
      await owner.query(`DROP OWNED BY ${role}; DROP ROLE ${role}`).finally(() => owner.end());
      await cleanUp();
    });
    await owner.query(`CREATE ROLE ${role} LOGIN PASSWORD 'p'; GRANT ALL ON SCHEMA public TO ${role}`);
    const url = Object.assign(new URL(env.DATABASE_URL), { username: role, password: "p" });
    const open = () =>
      openDatabase(loadConfig({ ...env, DATABASE_URL: url.href }), { log: createLogger("silent") });

    const { message } = await open().catch((error) => error);
    expect((await owner.query("SELECT to_regclass('skills') AS found")).rows).toEqual([{ found: null }]);
    await owner.query(/GRANT CREATE .*/.exec(message)[0]);
    await (await open()).close();
  },
);
