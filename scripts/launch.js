// The entry of the npm scripts. It runs before anything is installed, so it is plain JavaScript on Node alone.
import { pathToFileURL } from "node:url";
import { bundleFile, serverName } from "../tooling/build/locations.js";
import { runScript } from "./run-script.js";

const [task = "start", ...args] = process.argv.slice(2);
const serves = task === "start" || task === "demo";
await runScript(
  serves ? "build" : task,
  args,
  args.includes("--json") && serves ? process.stderr : process.stdout,
);
// The server runs in this very process, so that it gets npm's signals directly.
if (serves) await import(pathToFileURL(bundleFile(serverName)).href);
