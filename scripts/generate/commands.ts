import { Command } from "commander";
import { COMMANDS } from "@/lib/cli/commands/all";
import { Output } from "@/lib/cli/terminal/output";

export function commandTable(): string {
  const program = new Command();
  const output = new Output({ json: false });
  for (const add of COMMANDS) add(program, output);
  const rows = program.commands.map((command) => {
    const usage = `${command.name()} ${command.usage().replace(/\[options] ?/, "")}`.trim();
    return `| \`${usage}\` | ${command.description()} | ${command.options.map(({ long }) => `\`${long}\``).join(" ")} |`;
  });
  return ["| Command | Does | Options |", "| - | - | - |", ...rows].join("\n");
}
