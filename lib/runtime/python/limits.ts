/** docs/reference/limits.md states each of these. */
export const PYTHON_LIMITS = {
  /** Top-level calls in progress on one replica. More wait their turn. */
  running: 32,
  waiting: 1_000,
  /** Calls within other skills' calls. More are refused, since their callers hold places and waiting could deadlock. */
  nested: 64,
  /** Warm processes, each for one set of packages, and how long one is kept with no call. */
  warm: 8,
  idleMs: 300_000,
} as const;
