import { type Command, InvalidArgumentError } from "commander";
import { connect, type ServerOptions } from "@/lib/cli/remote/connect";
import { CommandError, EXIT } from "@/lib/cli/terminal/command-error";
import type { Output, Report } from "@/lib/cli/terminal/output";
import type { ExplainedRequest } from "@/lib/routing/explain-request";

type Options = ServerOptions & { limit: number; agent?: string; roles?: string };

function parseLimit(text: string): number {
  if (!/^([1-9]\d?|100)$/.test(text)) throw new InvalidArgumentError("Use a whole number from 1 to 100.");
  return Number(text);
}

async function search(query: string, { limit, agent, roles: listed, ...options }: Options): Promise<Report> {
  if (listed && !agent) throw new CommandError(EXIT.usage, "--roles counts only with --agent.");
  const roles = listed?.match(/[^\s,]([^,]*[^\s,])?/g) ?? [];
  const server = await connect(options);
  const found = await server.ask<ExplainedRequest>("POST", "/search/explanations", {
    body: { query, limit, agent, roles },
  });
  const { results, confident, hidden } = found;
  const width = Math.max(0, ...results.map(({ name }) => name.length));
  const doubt = results.length > 0 ? "Probably none of these fits." : "No published skill matches.";
  return {
    ok: results.length > 0,
    value: found,
    lines: [
      ...results.map(
        ({ name, score, description }) => `${score.toFixed(2)}  ${name.padEnd(width)}  ${description}`,
      ),
      ...(confident && results.length > 0 ? [] : [doubt]),
      ...hidden.map(({ name, reason, roles: needed }) =>
        reason === "not_granted"
          ? `Hidden: ${name} is not granted to ${agent}.`
          : `Hidden: ${name} needs one of the roles ${needed.join(", ")}.`,
      ),
    ],
  };
}

export function addSearch(program: Command, output: Output): void {
  program
    .command("search")
    .description("Find the server's skills that fit a request")
    .argument("<request...>", "In a user's words")
    .option("--limit <number>", "How many to show", parseLimit, 5)
    .option("--agent <name>", "See what this agent would, and what is hidden from it")
    .option("--roles <roles>", "The user's roles, comma-separated")
    .action(async (words: string[], _options, command: Command) =>
      output.report(await search(words.join(" "), command.optsWithGlobals())),
    );
}
