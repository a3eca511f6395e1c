/** What one call's processes may use together. docs/reference/limits.md states each of these. */
export const PROCESS_LIMITS = {
  /** In MB, as are `disk` and `output`. SKILLYARD_PROCESS_MEMORY_MB sets another. */
  memory: 512,
  disk: 256,
  files: 10_000,
  processes: 32,
  threads: 256,
  output: 8,
};

export type ProcessLimits = typeof PROCESS_LIMITS;
