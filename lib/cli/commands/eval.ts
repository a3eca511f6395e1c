import { type Command, InvalidArgumentError } from "commander";
import type { Output } from "@/lib/cli/terminal/output";

const HELP = `
Nothing is saved or run. The cases are the known ones of the changed skills and their neighbours, and any in --cases.
It exits with 1 on a regression, and with 3 if the model could not be asked.`;

function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Use a whole number above 0.");
  return Number(text);
}

export function addEval(program: Command, output: Output): void {
  program
    .command("eval")
    .description("Ask an agent's model whether a change to skills' folders makes it choose worse")
    .argument("[folders...]", "A skill's folder, a folder of them, or a Python file", ["."])
    .option("--agent <name>", "Whose model is asked, if the server has several agents")
    .option("--cases <file>", "More cases, as CSV, JSON Lines or JSON")
    .option("--runs <count>", "How often each case is asked (default: 3)", wholeNumber)
    .option("--max-cases <count>", "How many of the known cases to take", wholeNumber)
    .option("--markdown <file>", "Where to write the report", "skillyard-eval.md")
    .option("--junit <file>", "Where to write JUnit XML", "skillyard-eval.xml")
    .option("--dry-run", "Show what it would cost, and ask no model")
    .addHelpText("after", HELP)
    .action(async (paths: string[], _options, command: Command) => {
      const { evaluateFolders } = await import("@/lib/cli/evaluation/evaluate-folders");
      output.report(await evaluateFolders(paths, command.optsWithGlobals()));
    });
}
