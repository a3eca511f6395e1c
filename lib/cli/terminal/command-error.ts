export const EXIT = { done: 0, failed: 1, usage: 2, server: 3 } as const;

export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** Ends a command with a message and no stack. `details` join the error in JSON. */
export class CommandError extends Error {
  readonly exitCode: ExitCode;
  readonly details: object;

  constructor(exitCode: ExitCode, message: string, details: object = {}) {
    super(message);
    this.exitCode = exitCode;
    this.details = details;
  }
}
