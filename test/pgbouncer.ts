import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmod, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { emptyFolder } from "@/tooling/empty-folder";

const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };

export const hasPgBouncer = spawnSync("pgbouncer", ["--version"], { env }).status === 0;

/** PgBouncer in transaction mode, on loopback, in front of a test's own Postgres. Its servers take turns. */
export async function startPgBouncer(serverUrl) {
  const { hostname, port: serverPort, username, password } = new URL(serverUrl);
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  const folder = await emptyFolder();
  const file = join(folder.path, "pgbouncer.ini");
  const login = `user=${username}${password && ` password=${password}`}`;
  const settings = [
    "[databases]",
    `* = host=${hostname} port=${serverPort || 5432} ${login}`,
    "[pgbouncer]",
    ...["listen_addr = 127.0.0.1", `listen_port = ${port}`, "unix_socket_dir =", "auth_type = any"],
    ...["pool_mode = transaction", "server_round_robin = 1", "default_pool_size = 4"],
  ];
  await writeFile(file, settings.join("\n"));
  await chmod(folder.path, 0o755);
  // It refuses to run as root.
  const child = spawn("pgbouncer", [...(process.getuid() === 0 ? ["-u", "nobody"] : []), file], { env });
  await new Promise((resolve, reject) => {
    child.stderr.on("data", (said) => String(said).includes("process up") && resolve());
    child.on("exit", () => reject(new Error("PgBouncer did not start.")));
  });
  return {
    through: (url) => Object.assign(new URL(url), { host: `127.0.0.1:${port}` }).href,
    close: async () => {
      child.kill("SIGKILL");
      await Promise.all([once(child, "exit"), folder.remove()]);
    },
  };
}
