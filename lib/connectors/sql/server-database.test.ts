import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { createLogger } from "@/lib/platform/logger";
import { serverDatabase } from "./server-database";

const TLS_REQUEST = 80_877_103;

test.each([
  ["sslmode=verify-full", true],
  ["ssl=true", true],
  ["ssl=require", true],
  ["ssl=no-verify", true],
  ["sslMode=require", true],
  ["ssl=false", false],
  ["sslmode=disable", false],
  ["", false],
])("with ?%s, asking for TLS is %s", async (query, asks) => {
  let code = 0;
  const server = createServer((socket) =>
    socket.once("data", (message) => {
      code = message.readInt32BE(4);
      socket.destroy();
    }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const database = serverDatabase(
    `postgres://me:pw@127.0.0.1:${server.address().port}/a?${query}`,
    createLogger("silent"),
  );
  await expect(database.borrow()).rejects.toThrow();
  await database.close();
  expect([code > 0, code === TLS_REQUEST]).toEqual([true, asks]);
});
