import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { CommandError, EXIT } from "./command-error";

/** Asks each question on the terminal, which does not show the answers. */
export async function askHidden(questions: string[]): Promise<string[]> {
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const terminal = createInterface({ input: process.stdin, output: nowhere, terminal: true, historySize: 0 });
  terminal.on("SIGINT", () => terminal.close());
  const lines = terminal[Symbol.asyncIterator]();
  const answers: string[] = [];
  try {
    for (const question of questions) {
      process.stderr.write(question);
      const { done, value } = await lines.next();
      process.stderr.write("\n");
      if (done) throw new CommandError(EXIT.failed, "Cancelled. Nothing was changed.");
      answers.push(value);
    }
    return answers;
  } finally {
    terminal.close();
  }
}
