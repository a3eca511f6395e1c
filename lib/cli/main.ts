import { Command, CommanderError } from "commander";
import { version } from "@/package.json";
import { COMMANDS } from "./commands/all";
import { DEFAULT_URL } from "./remote/connect";
import { CommandError, EXIT } from "./terminal/command-error";
import { Output } from "./terminal/output";

const EXIT_CODES = `
Exit codes:
  0  Done
  1  It failed: a check, a test, a call, an import, or the server's start
  2  The command line is wrong
  3  No server answers, or it refuses the token, or it has a fault`;

// Read ahead of the parser, so that its own complaints are JSON too.
const output = new Output({ json: process.argv.includes("--json") });

// A command imports what is slow to load only when it runs.
const program = new Command("skillyard")
  .description("Write, check, run and move the skills of AI agents.")
  .version(version, "-V, --version", "Print the version")
  .helpOption("-h, --help", "Print help")
  .helpCommand("help [command]", "Print help for a command")
  .option("--json", "Print one JSON value, for errors too")
  .option("--url <address>", `The server. By default SKILLYARD_URL, else ${DEFAULT_URL}`)
  .option("--token <token>", "An API token. By default SKILLYARD_ADMIN_TOKEN")
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ writeOut: (text) => output.help(text), outputError: () => {} })
  .addHelpText("after", EXIT_CODES)
  .exitOverride();

for (const add of COMMANDS) add(program, output);

function usageError({ code, message }: CommanderError): CommandError {
  const cause = code === "commander.help" ? "Name a command" : message.replace(/^error: |\.$/g, "");
  return new CommandError(EXIT.usage, `${cause.charAt(0).toUpperCase()}${cause.slice(1)}. See --help.`);
}

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) output.fail(error);
  else if (error.exitCode !== 0) output.fail(usageError(error));
}
process.exit(await output.finish());
