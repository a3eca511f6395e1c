import type { Command } from "commander";
import type { Output } from "@/lib/cli/terminal/output";

/** Gives a command the flags and the action of `start`. */
export function serving(command: Command, output: Output, { withSample }: { withSample: boolean }): void {
  command
    .option("--dev", "Compile the console's pages on demand, and reload them on edit")
    .option("--no-console", "Serve the API alone")
    .addHelpText(
      "after",
      "\nSettings come from environment variables, such as PORT: see docs/reference/running.md.",
    )
    .action(async (options: { dev?: true; console: boolean }) => {
      const { serve } = await import("@/lib/cli/serve");
      const mode = options.dev ? "development" : "production";
      await serve(options.console ? mode : "none", output, { withSample });
    });
}

export function addStart(program: Command, output: Output): void {
  serving(program.command("start").description("Serve the API and the console"), output, {
    withSample: false,
  });
}
