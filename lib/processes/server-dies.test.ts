import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { root } from "@/tooling/build/locations";

const SERVER = `
  import { loadConfig } from "./lib/platform/config.ts";
  import { Confinement } from "./lib/processes/confinement.ts";
  const box = await new Confinement(loadConfig({})).open();
  box.start({ command: ["sh", "-c", "nohup sleep 60 & echo $$ $! $PWD; wait"] }).stdout.pipe(process.stdout);`;

test.runIf(process.platform === "linux")(
  "when the server's whole group is killed, its programs and their folders go too",
  async () => {
    const server = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", SERVER], {
      cwd: root,
      detached: true,
    });
    const [shell, sleeper, folder] = String((await once(server.stdout, "data"))[0])
      .trim()
      .split(" ");
    const left = () => [`/proc/${shell}`, `/proc/${sleeper}`, folder].filter((path) => existsSync(path));
    expect(left()).toHaveLength(3);
    process.kill(-Number(server.pid), "SIGKILL");
    await vi.waitFor(() => expect(left()).toEqual([]), { timeout: 20_000 });
  },
);
