import { inWords } from "@/lib/platform/message";

/** A mistake at one place in a file. Lines and columns count from 1. */
export class SourceError extends SyntaxError {
  readonly line: number;
  readonly column: number;

  constructor(reason: string, line: number, column: number) {
    super(inWords("code.syntax", { line, column, reason: reason.replace(/\.?$/, ".") }));
    this.line = line;
    this.column = column;
  }

  static at(reason: string, text: string, offset: number): SourceError {
    const lines = text.slice(0, offset).split("\n");
    return new SourceError(reason, lines.length, (lines.at(-1)?.length ?? 0) + 1);
  }
}

/** What sucrase or acorn threw, without the position that both append. */
export function reasonOf(error: Error): string {
  return error.message.replace(/ \(\d+:\d+\)$/, "");
}
