export const VERDICTS = ["needs_review", "ready", "promoted", "rejected", "rolled_back"] as const;

export type Verdict = (typeof VERDICTS)[number];

/** What a destination can subscribe to. */
export const ALERT_TYPES = [
  "skill.failure_spike",
  "approval.requested",
  ...VERDICTS.map((verdict) => `rollout.${verdict}` as const),
  "budget.near",
  "budget.reached",
  "budget.unpriced",
] as const;

export type AlertType = (typeof ALERT_TYPES)[number];

export const TEST_TYPE = "alert.test";

export type MessageType = AlertType | typeof TEST_TYPE;

export const DELIVERY_STATUSES = ["pending", "delivered", "failed"] as const;

export type DeliveryStatus = (typeof DELIVERY_STATUSES)[number];
