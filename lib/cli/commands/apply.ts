import type { Command } from "commander";
import { connect, type ServerOptions } from "@/lib/cli/remote/connect";
import { describePlan } from "@/lib/cli/repository/describe-plan";
import type { Output, Report } from "@/lib/cli/terminal/output";
import type { Plan } from "@/lib/repository/plan/report";

type Options = ServerOptions & { stage?: true; prune?: true; force?: true; repository?: string };

const HELP = `
The folder holds skills' folders, and a file for each thing in _agents, _connections and _alerts.
A secret is written as \${NAME}, and taken from that variable here. If it is not set, the stored secret stays.
It exits with 1 if there is any problem, and then nothing is changed.`;

async function send(name: "plan" | "apply", folder: string, options: Options): Promise<Report> {
  const { stage, prune, force, repository } = options;
  const { gatherRequest } = await import("@/lib/cli/repository/gather-request");
  const { request, problems, warnings } = await gatherRequest(folder, repository);
  let plan: Plan = { ok: false, applied: false, changes: [], problems, warnings };
  if (problems.length === 0) {
    const server = await connect(options);
    const answer = await server.ask<Plan>("POST", `/repository/${name}`, {
      body: { ...request, stage, prune, force },
    });
    plan = { ...answer, warnings: [...warnings, ...answer.warnings] };
  }
  return { ok: plan.ok, value: plan, lines: describePlan(plan, force === true) };
}

export function addPlanAndApply(program: Command, output: Output): void {
  const descriptions = {
    plan: "Show what applying a folder would change on the server",
    apply: "Make the server what a folder says, all or nothing",
  };
  for (const name of ["plan", "apply"] as const) {
    program
      .command(name)
      .description(descriptions[name])
      .argument("[folder]", "A folder of skills, agents, connections and alerts", ".")
      .option("--stage", "Put new versions in staging, instead of publishing them")
      .option("--prune", "Remove what this repository manages and no longer holds")
      .option("--force", "Replace what was edited on the server since the last apply")
      .option("--repository <name>", "Its lasting name. By default, the address of its remote")
      .addHelpText("after", HELP)
      .action(async (folder: string, _options, command: Command) =>
        output.report(await send(name, folder, command.optsWithGlobals())),
      );
  }
}
