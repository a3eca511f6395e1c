import { messageOf } from "@/lib/platform/failure";
import { isRefusal } from "@/lib/platform/refusal";
import { codeOf, StartupError } from "@/lib/platform/startup-error";
import { CommandError, EXIT, type ExitCode } from "./command-error";
import { harmlessJson, harmlessLine } from "./harmless";

/** What a command has to say: `value` with --json, and `lines` without. */
export type Report = { ok: boolean; value: unknown; lines: string[] };

/** Undefined for what nobody planned. */
function planned(error: unknown): CommandError | undefined {
  if (error instanceof CommandError) return error;
  if (isRefusal(error)) return new CommandError(EXIT.failed, error.message, { errors: error.errors });
  if (error instanceof StartupError) return new CommandError(EXIT.failed, error.message);
  if (!(error instanceof Error && "syscall" in error)) return undefined;
  return new CommandError(EXIT.failed, `${error.message}. Check the path, its permissions and free space.`);
}

function flushed(stream: NodeJS.WriteStream): Promise<unknown> {
  return new Promise((resolve) => stream.write("", resolve));
}

/** All that a command prints passes here. */
export class Output {
  readonly json: boolean;
  #exitCode: ExitCode = EXIT.done;
  #hasReported = false;
  #help = "";
  #mayLoseLines = false;

  constructor({ json }: { json: boolean }) {
    this.json = json;
    // A reader such as `head` may leave early.
    process.stdout.on("error", (error) => {
      if (codeOf(error) !== "EPIPE" && !this.#mayLoseLines) throw error;
    });
    // This has nowhere to be reported. Left uncaught, Next would log it here, and fail again, for ever.
    process.stderr.on("error", () => {});
  }

  /** For a server, whose calls matter more than its log. */
  outliveWriteErrors(): void {
    this.#mayLoseLines = true;
  }

  help(text: string): void {
    if (this.json) this.#help += text;
    else process.stdout.write(text);
  }

  report({ ok, value, lines }: Report): void {
    process.stdout.write(`${this.json ? harmlessJson(value) : lines.map(harmlessLine).join("\n")}\n`);
    this.#hasReported = true;
    this.#exitCode = ok ? EXIT.done : EXIT.failed;
  }

  fail(error: unknown): void {
    const known = planned(error);
    const { message, exitCode, details } = known ?? new CommandError(EXIT.failed, messageOf(error));
    const stack = known || !(error instanceof Error) ? undefined : error.stack;
    if (this.json && !this.#hasReported) {
      this.report({ ok: false, value: { error: { message, exit_code: exitCode, ...details } }, lines: [] });
    } else if (!stack) process.stderr.write(`${harmlessLine(message)}\n`);
    if (stack) process.stderr.write(`${stack.split("\n").map(harmlessLine).join("\n")}\n`);
    this.#exitCode = exitCode;
  }

  /** Gives the exit code, once a pipe has taken all that was written. */
  async finish(): Promise<ExitCode> {
    if (this.#help) this.report({ ok: true, value: { text: this.#help.trimEnd() }, lines: [] });
    await Promise.all([flushed(process.stdout), flushed(process.stderr)]);
    return this.#exitCode;
  }
}
