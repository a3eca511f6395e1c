import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { residentMegabytes } from "./resident-memory";

test("the memory of a process's children counts", async () => {
  const holder = "globalThis.held = Buffer.alloc(200e6, 1); console.log('held'); process.stdin.resume()";
  const parent = spawn("sh", ["-c", '"$0" -e "$1"; true', process.execPath, holder]);
  onTestFinished(() => void parent.stdin.end());
  await once(parent.stdout, "data");
  expect(residentMegabytes(parent.pid)).toBeGreaterThan(200);
});
