import { once } from "node:events";
import { spawnServer } from "@/test/server-process";
import { emptyFolder } from "@/tooling/empty-folder";
import { apiAt, variablesFor } from "./start-skillyard";

/** Starts `host.ts`. Each `next` ends the Skillyard before it. */
export async function startHost() {
  const folder = await emptyFolder();
  const env = { TEST_SHARED_DATABASES: folder.path };
  const host = spawnServer(process.execPath, ["--import", "tsx/esm", "e2e/support/host.ts"], env, {
    ipc: true,
  });
  return {
    async next() {
      const variables = variablesFor({});
      const before = { stdout: host.stdout().length, stderr: host.stderr().length };
      host.child.send(variables);
      const [url] = await Promise.race([once(host.child, "message"), host.ready()]);
      return {
        url,
        api: apiAt(url, variables.SKILLYARD_ADMIN_TOKEN),
        stdout: () => host.stdout().slice(before.stdout),
        stderr: () => host.stderr().slice(before.stderr),
        close: async () => {},
      };
    },
    close() {
      host.child.send("stop", () => {});
      return host.exited.finally(folder.remove);
    },
  };
}
