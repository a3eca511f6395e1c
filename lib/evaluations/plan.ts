import { z } from "zod";
import type { ChatMode } from "@/lib/access/agents/chat-mode";
import type { Platform } from "@/lib/platform/platform";
import { Refusal } from "@/lib/platform/refusal";
import { nameSchema, plainText } from "@/lib/platform/text";
import type { CatalogueSkill } from "@/lib/routing/catalogue-skill";
import type { KnownCase } from "./cases/case";

export const SIDES = ["baseline", "candidate"] as const;

export type Side = (typeof SIDES)[number];

export const modelWishSchema = z.strictObject({
  connection: nameSchema.optional(),
  model: plainText(200).min(1).optional(),
});

export type ModelWish = z.output<typeof modelWishSchema>;

export type Asked = { connection: string; model: string; temperature: number | null };

/** Who is asked, and what differs between the two sides. It is fixed at the start, so a later edit changes no result. */
export type Setting = {
  agent: string;
  roles: string[];
  mode: ChatMode;
  prompt: string;
  models: Record<Side, Asked>;
  /** A new skill has no `stable` in the baseline. */
  changes: Record<Side, CatalogueSkill>[];
};

export type Plan = Setting & {
  skills: string[];
  cases: KnownCase[];
  runs: number;
  /** It fails rather than send more requests than this. */
  maxRequests?: number;
  leftOut: number;
  warnings: string[];
};

export function openPlan({ vault }: Pick<Platform, "vault">, { sealedPlan }: { sealedPlan: string }): Plan {
  const plan = vault.open<Plan>(sealedPlan);
  if (!plan) throw new Refusal(404, "evaluation.unreadable");
  return plan;
}
