import type { Command } from "commander";
import type { Output } from "@/lib/cli/terminal/output";
import { serving } from "./start";

export function addDemo(program: Command, output: Output): void {
  const command = program
    .command("demo")
    .description("Start, and install the sample workspace unless it is there");
  serving(command, output, { withSample: true });
}
