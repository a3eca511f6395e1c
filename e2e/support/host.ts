// Serves one fresh Skillyard after another on one port, with the production build's pages. Loading the server and
// the pages takes longer than most spec files' tests. It is a program of its own because Playwright cannot load them.
import { once } from "node:events";
import { type Console, openConsole as openAnew } from "@/lib/cli/open-console";
import { startServer } from "@/lib/cli/start-server";
import { loadConfig } from "@/lib/platform/config";
import { environmentInProcess } from "@/test/platform";

let pages: Console | undefined;

/** Next cannot be opened twice in a process. Its pages always use the services that were started last. */
const openConsole: typeof openAnew = async (...args) => {
  pages ??= await openAnew(...args);
  return { ...pages, close: async () => {} };
};

process.on("disconnect", () => process.exit(1));
let PORT = "0";
let [given] = await once(process, "message");

while (given !== "stop") {
  const { env, cleanUp, openDatabase } = await environmentInProcess();
  const config = loadConfig({ ...env, ...given, PORT });
  const server = await startServer(config, { console: "production", openConsole, openDatabase });
  PORT = new URL(server.url).port;
  process.send(server.url);
  [given] = await once(process, "message");
  await server.close().finally(cleanUp);
}
process.exit();
