/** docs/reference/limits.md states each of these. */
export const PACKAGE_LIMITS = {
  /** In one version's requirements, and in its lock. */
  packages: 300,
  lockLength: 500_000,
  /** Of one lock's wheels, unpacked. */
  megabytes: 2_048,
  files: 100_000,
  /** For resolving, and again for installing. */
  minutes: 10,
  /** How many locks a replica resolves at once, and how many it installs. */
  atOnce: 2,
  unusedDays: 30,
};
