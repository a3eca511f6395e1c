import { parseArgs } from "node:util";
import { messageOf } from "@/lib/platform/failure";
import { isRefusal } from "@/lib/platform/refusal";
import { codeOf, StartupError } from "@/lib/platform/startup-error";
import { startCommand } from "./start-command";

const USAGE = `Usage: skillyard start | demo [--dev | --no-console]

Serves the API and the console. Settings come from environment variables: see docs/running.md.
"demo" also installs the sample workspace, unless it is there.

  --dev         Compile the console's pages on demand, and reload them on edit
  --no-console  Serve the API alone`;

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      dev: { type: "boolean" },
      "no-console": { type: "boolean" },
      help: { type: "boolean", short: "h" },
    },
  });
  const [command = "start"] = positionals;
  if (values.help) return console.log(USAGE);
  if (command !== "start" && command !== "demo")
    throw new StartupError(`There is no command "${command}". Try --help.`);
  const options = { withSample: command === "demo" };
  if (values["no-console"]) return startCommand("none", options);
  return startCommand(values.dev ? "development" : "production", options);
}

try {
  await main();
  process.exit(0);
} catch (error) {
  const planned =
    error instanceof StartupError || isRefusal(error) || codeOf(error)?.startsWith("ERR_PARSE_ARGS");
  console.error(planned ? messageOf(error) : error);
  process.exit(1);
}
