import { once } from "node:events";
import { createServer } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { createLogger } from "@/lib/platform/logger";
import { createPool } from "./create-pool";

const SERVER_PID = 4_711;

const int = (value) => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
function message(type, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.from(type), int(body.length + 4), body]);
}
const READY = message("Z", "I");
const PID_ROW = Buffer.concat([
  message("T", [0, 1], "pid\0", int(0), [0, 0], int(23), [0, 4], int(0), [0, 0]),
  message("D", [0, 1], int(4), String(SERVER_PID)),
  message("C", "SELECT 1\0"),
]);

/** Speaks enough of Postgres's protocol to greet with a process id, and to note the names of what is prepared. */
async function preparedNames(greetsWith) {
  const names = [];
  const server = createServer((socket) =>
    socket.once("data", () => {
      socket.write(Buffer.concat([message("R", int(0)), message("K", int(greetsWith), int(1)), READY]));
      socket.on("data", (bytes) => {
        for (let at = 0; at < bytes.length; at += 1 + bytes.readInt32BE(at + 1)) {
          const type = String.fromCharCode(bytes[at]);
          if (type === "P") names.push(bytes.toString("utf8", at + 5, bytes.indexOf(0, at + 5)));
          if (type === "Q" || type === "S") socket.write(Buffer.concat([PID_ROW, READY]));
        }
      });
    }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const pool = createPool(
    { connectionString: `postgres://me@127.0.0.1:${server.address().port}/a` },
    createLogger("silent"),
  );
  onTestFinished(() => pool.end().finally(() => server.close()));
  for (const value of [1, 2]) await pool.query({ name: "kept", text: "SELECT $1", values: [value] });
  return names;
}

test("a statement is prepared once by name, but never behind a pooler, whose next server would not know it", async () => {
  expect(await preparedNames(SERVER_PID)).toEqual(["kept"]);
  expect(await preparedNames(99)).toEqual(["", ""]);
});
