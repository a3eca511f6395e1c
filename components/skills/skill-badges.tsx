import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { sentenceCase } from "@/components/ui/sentence-case";
import type { Channel, Effect, SkillState } from "@/lib/skills/document";
import type { Channels } from "@/lib/skills/find-skill";

const CHANNEL_TONES = { stable: "success", staging: "accent", draft: "neutral" } as const;
const EFFECT_TONES = { read: "neutral", write: "warning", destructive: "danger" } as const;

export function ChannelBadge({ channel, version }: { channel: Channel; version?: string }): ReactNode {
  return (
    <Badge tone={CHANNEL_TONES[channel]} dot className="tabular-nums">
      {sentenceCase(channel)} {version}
    </Badge>
  );
}

export function StatusBadges({ state, channels }: { state: SkillState; channels: Channels }): ReactNode {
  const { stable, staging, draft } = channels;
  return (
    <>
      {state !== "active" && <Badge tone="warning">{sentenceCase(state)}</Badge>}
      {stable && <ChannelBadge channel="stable" version={stable} />}
      {staging && <ChannelBadge channel="staging" version={staging} />}
      {draft && draft !== stable && <ChannelBadge channel="draft" version={draft} />}
    </>
  );
}

export function EffectBadge({ effect }: { effect: Effect }): ReactNode {
  return <Badge tone={EFFECT_TONES[effect]}>{sentenceCase(effect)}</Badge>;
}
