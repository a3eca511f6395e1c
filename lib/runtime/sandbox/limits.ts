export const MEGABYTE = 1024 * 1024;

/** What one run may use. docs/reference/limits.md states each of these. */
export const LIMITS = {
  memoryBytes: 64 * MEGABYTE,
  /** What the runs on one thread may hold together, beyond what each starts with. */
  threadGrowthBytes: 192 * MEGABYTE,
  stackBytes: MEGABYTE,
  /** A result, or one host call's arguments, as JSON. */
  valueBytes: 8 * MEGABYTE,
  valueDepth: 200,
  /** The arguments of all host calls together. */
  sentBytes: 32 * MEGABYTE,
  hostCalls: 1_000,
  timers: 10_000,
  /** Clock readings, random numbers and ids that a sampled call records. */
  notedDraws: 1_000,
  logLines: 200,
  logLineLength: 2_000,
} as const;

export type SandboxOptions = {
  codeCpuMs: number;
  expressionCpuMs: number;
  /** Threads for code that has not proved heavy. */
  codeThreads: number;
  /** Top-level runs in progress. More wait their turn. */
  maxRuns: number;
  /** Nested runs and scripts in progress. More are refused, since their callers hold places and waiting could deadlock. */
  maxNestedRuns: number;
  maxQueued: number;
  idleMs: number;
  /** How long past its CPU limit a thread may stay silent before it is terminated. */
  watchdogMs: number;
};

export const DEFAULT_OPTIONS: SandboxOptions = {
  codeCpuMs: 5_000,
  expressionCpuMs: 1_000,
  codeThreads: 6,
  maxRuns: 128,
  maxNestedRuns: 512,
  maxQueued: 1_000,
  idleMs: 30_000,
  watchdogMs: 5_000,
};
