import { z } from "zod";
import { examplesOf } from "@/lib/routing/search/entry";
import { CHANNELS, type Channel, type SkillDefinition } from "@/lib/skills/document";

export const triggersSchema = z.object({ patterns: z.array(z.string()), examples: z.array(z.string()) });

export type Triggers = z.output<typeof triggersSchema>;

/** What each of a skill's channels holds. */
export type Versions = Partial<Record<Channel, SkillDefinition>>;

/** In each channel that the target had, the triggers that are there for one merge, and not by an author's hand. */
export type Claims = { stable: Triggers } & Partial<Record<Channel, Triggers>>;

type Kind = keyof Triggers;

function eachKind(list: (kind: Kind) => string[]): Triggers {
  return { patterns: list("patterns"), examples: list("examples") };
}

export function noTriggers(): Triggers {
  return eachKind(() => []);
}

/** A skill has one sentence of intent, so the target keeps its own, and takes the other as an example. */
export function triggersToMove(definition: SkillDefinition): Triggers {
  const { patterns, semantic } = definition.trigger;
  const examples = [semantic, ...examplesOf(definition)].map((text) => text.trim());
  return { patterns, examples: examples.filter(Boolean) };
}

/**
 * The claims in a channel as it stands now. A newer channel was started from stable. One that is now empty
 * was most likely published, so what its author wrote there is no longer the merge's to take back.
 */
function claimedIn(claims: Claims, channel: Channel, versions: Versions): Triggers {
  const emptied = CHANNELS.flatMap((each) => (versions[each] ? [] : (claims[each] ?? [])));
  const own = claims[channel] ?? claims.stable;
  return eachKind((kind) => own[kind].filter((text) => emptied.every((other) => other[kind].includes(text))));
}

function claimedByAny(all: Claims[], channel: Channel, versions: Versions, kind: Kind): Set<string> {
  return new Set(all.flatMap((claims) => claimedIn(claims, channel, versions)[kind]));
}

function withTriggers(definition: SkillDefinition, triggers: Triggers): SkillDefinition {
  return { ...definition, trigger: { ...definition.trigger, ...triggers } };
}

/** `others` are the claims of the merges that stand. A trigger that one of them brought is claimed by both. */
export function addTriggers(
  versions: Versions,
  brought: Triggers,
  others: Claims[],
): { versions: Versions; claims: Claims } {
  const after = { ...versions };
  const claims: Claims = { stable: noTriggers() };
  for (const channel of ["stable", "draft"] as const) {
    const definition = versions[channel];
    if (!definition) continue;
    const claimed = noTriggers();
    const triggers = eachKind((kind) => {
      const shared = claimedByAny(others, channel, versions, kind);
      const all = [...definition.trigger[kind]];
      const spellings = new Map(all.map((text) => [text.toLowerCase(), text]));
      for (const text of brought[kind]) {
        const present = spellings.get(text.toLowerCase());
        if (present === undefined) {
          all.push(text);
          spellings.set(text.toLowerCase(), text);
        }
        if (present === undefined || shared.delete(present)) claimed[kind].push(present ?? text);
      }
      return all;
    });
    claims[channel] = claimed;
    after[channel] = withTriggers(definition, triggers);
  }
  return { versions: after, claims };
}

/** Takes one merge's triggers out of every channel, apart from those that another merge claims too. */
export function removeTriggers(versions: Versions, claims: Claims, others: Claims[]): Versions {
  const after = { ...versions };
  for (const channel of CHANNELS) {
    const definition = versions[channel];
    if (!definition) continue;
    const triggers = eachKind((kind) => {
      const own = claimedByAny([claims], channel, versions, kind);
      const shared = claimedByAny(others, channel, versions, kind);
      return definition.trigger[kind].filter((text) => !own.has(text) || shared.has(text));
    });
    after[channel] = withTriggers(definition, triggers);
  }
  return after;
}
