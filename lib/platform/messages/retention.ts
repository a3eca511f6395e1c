export const RETENTION = {
  "retention.bad_days": "Use a whole number of days from 1 to {max}.",
} as const;
