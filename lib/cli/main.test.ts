import { once } from "node:events";
import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { request } from "node:http";
import { createServer } from "node:net";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { COMMAND_FILE } from "@/test/command";
import { type TestEnvironment, testEnvironment } from "@/test/platform";
import { spawnServer } from "@/test/server-process";
import { freePort } from "@/tooling/free-port";

const TOKEN = "an-admin-token-for-the-start-up-tests";
const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };

let environment: TestEnvironment;
beforeAll(async () => {
  environment = await testEnvironment("");
});
afterAll(() => environment.cleanUp());

function start(env = {}) {
  const server = spawnServer(process.execPath, [COMMAND_FILE, "start", "--no-console"], {
    ...environment.env,
    SKILLYARD_ADMIN_TOKEN: TOKEN,
    SKILLYARD_LOG_LEVEL: "debug",
    ...env,
  });
  onTestFinished(() => server.stop());
  return server;
}

async function refusalOf(env) {
  const server = start(env);
  expect((await server.exited).code).toBe(1);
  expect(server.stderr()).toMatch(/^.+\n$/);
  return server.stderr();
}

const databaseProcessOf = (server) => Number(/"database_pid":(\d+)/.exec(server.stdout())[1]);

const createAgent = (url, name) =>
  fetch(`${url}/api/v1/agents`, { method: "POST", headers, body: JSON.stringify({ name }) });

test("a bad variable gets one line", async () => {
  expect(await refusalOf({ PORT: "eighty" })).toBe("PORT must be a whole number from 0 to 65535.\n");
});

test("a data folder that cannot be made gets one line", async () => {
  const file = join(environment.env.SKILLYARD_DATA_DIR, "a-file");
  await writeFile(file, "");
  expect(await refusalOf({ SKILLYARD_DATA_DIR: file })).toContain("Set SKILLYARD_DATA_DIR");
});

test("a busy port gets one line", async () => {
  const other = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => other.close());
  await once(other, "listening");
  const { port } = other.address();
  expect(await refusalOf({ PORT: String(port) })).toContain(`Port ${port} on 127.0.0.1 is already in use`);
});

test("an unreachable database gets one line, without its password", async () => {
  const host = `127.0.0.1:${await freePort()}`;
  const line = await refusalOf({ DATABASE_URL: `postgres://me:hunter2@${host}/skillyard` });
  expect(line).toContain(`Cannot use the database at ${host}`);
  expect(line).not.toContain("hunter2");
});

test("a second instance gets one line, and after a crash the next start has the first one's data", async () => {
  const first = start();
  const url = await first.ready();
  expect(first.stdout()).toContain(`one-time link: ${url}/`);
  expect(await refusalOf({})).toContain("Another Skillyard is already using");
  expect((await createAgent(url, "survivor")).status).toBe(201);

  await first.stop("SIGKILL");
  expect((await createAgent(await start().ready(), "survivor")).status).toBe(409);
});

test.each(["SIGTERM", "SIGINT"])("%s lets a request under way finish, then stops it all", async (signal) => {
  const server = start();
  const url = await server.ready();
  const database = databaseProcessOf(server);
  const underWay = request(`${url}/api/v1/agents`, {
    method: "POST",
    headers: { ...headers, expect: "100-continue" },
  });
  await once(underWay, "continue");

  // A terminal or a service manager signals every process, and npm then passes the signal on again.
  process.kill(database, signal);
  server.child.kill(signal);
  await expect.poll(server.stdout, { timeout: 10_000 }).toContain("Stopping");
  server.child.kill(signal);
  await expect(fetch(`${url}/api/v1/health`)).rejects.toThrow();

  const [response] = await once(underWay.end(JSON.stringify({ name: `late-${signal}` })), "response");
  expect(response.resume().statusCode).toBe(201);
  expect(await server.exited).toEqual({ code: 0, signal: null });
  expect(() => process.kill(database, 0)).toThrow("ESRCH");
});

test("it still serves, and stops cleanly, once nobody reads its output", async () => {
  const server = start();
  const url = await server.ready();
  server.child.stdout.destroy();
  server.child.stderr.destroy();
  expect((await createAgent(url, "unheard")).status).toBe(201);
  expect(await server.stop()).toEqual({ code: 0, signal: null });
});

test.skipIf(!existsSync("/dev/full"))(
  "it still serves, and stops cleanly, when its log's disk is full",
  async () => {
    const port = await freePort();
    const command = ['exec "$@" > /dev/full', "sh", process.execPath, COMMAND_FILE, "start", "--no-console"];
    const server = spawnServer("sh", ["-c", ...command], {
      ...environment.env,
      PORT: String(port),
      SKILLYARD_ADMIN_TOKEN: TOKEN,
      SKILLYARD_LOG_LEVEL: "debug",
    });
    onTestFinished(() => server.stop("SIGKILL"));
    const created = async () => (await createAgent(`http://127.0.0.1:${port}`, "unlogged")).status;
    await expect.poll(created, { timeout: 30_000, interval: 200 }).toBe(201);
    expect(await server.stop()).toEqual({ code: 0, signal: null });
  },
);

test("SIGTERM sent to npm alone stops the server and its database", async () => {
  const npm = spawnServer("npm", ["start", "--", "--no-console"], {
    ...environment.env,
    SKILLYARD_LOG_LEVEL: "debug",
    SKILLYARD_BUILD_DIR: ".next-test",
  });
  onTestFinished(() => npm.stop());
  const url = await npm.ready();

  expect((await npm.stop("SIGTERM")).code).toBe(0);
  expect(() => process.kill(databaseProcessOf(npm), 0)).toThrow("ESRCH");
  await expect(fetch(`${url}/api/v1/health`)).rejects.toThrow();
});
