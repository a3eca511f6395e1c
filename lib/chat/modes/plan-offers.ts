import type { ChatMode } from "@/lib/access/agents/chat-mode";
import type { ChatMessage } from "@/lib/chat/events";
import { textOf, userRequests } from "@/lib/chat/history";
import type { Catalogue } from "@/lib/routing/catalogue";
import type { Release } from "@/lib/routing/catalogue-skill";
import { findBuiltIn } from "@/lib/runtime/built-ins/built-in-tools";
import { scriptToolFor } from "@/lib/runtime/built-ins/script-tool";
import type { Lineup } from "@/lib/runtime/lineup";
import { INJECT } from "./inject";
import type { Candidate, Mode, Offered } from "./mode";
import { SEARCH } from "./search";
import { TWO_STAGE } from "./two-stage";

/** The most that OpenAI takes in one request. */
export const MAX_TOOLS = 128;
const EARLIER = { messages: 3, matches: 3 };
const MODES: Record<ChatMode, Mode> = { inject: INJECT, "two-stage": TWO_STAGE, search: SEARCH };

export type Offer = { skills: Offered[]; tools: Release[]; prompt: string };

type Plan = { mode: ChatMode; catalogue: Catalogue; lineup: Lineup; callerTools: string[] };

async function bestFor(
  messages: ChatMessage[],
  { ranks, fits }: Mode,
  lineup: Lineup,
): Promise<Omit<Candidate, "as">[]> {
  if (ranks === 0) return [];
  const [latest, ...earlier] = userRequests(messages);
  const names = lineup.names();
  const fitsWhole = names.length <= fits;
  if (fitsWhole) lineup.noteListing?.(names);
  // An answer such as "order 1042" says nothing of the skill that the request before it needed.
  const context = fitsWhole ? "" : earlier.slice(0, EARLIER.messages).join("\n");
  const found = await Promise.all([
    latest ? lineup.search({ query: latest, limit: ranks, origin: "chat" }) : undefined,
    context ? lineup.search({ query: context, limit: EARLIER.matches }) : undefined,
  ]);
  return [
    ...found
      .flatMap((each) => each?.matches ?? [])
      .map((ranked) => ({ name: ranked.name, reason: "ranked" as const, ranked })),
    ...(fitsWhole ? names.map((name) => ({ name, reason: "fits" as const })) : []),
  ];
}

function readersFor(skills: Offered[], messages: ChatMessage[]): Release[] {
  const hasArtifact = messages.some(
    (message) => message.role === "tool" && /"artifact_id"|"artifacts":\[/.test(textOf(message)),
  );
  const mentionsFile = skills.some(
    ({ as, release: { definition } }) =>
      as === "tool" && Object.keys(definition.files).some((path) => definition.instructions.includes(path)),
  );
  return [hasArtifact && "read_artifact", mentionsFile && "read_skill_file"].flatMap(
    (name) => (name && findBuiltIn(name)) || [],
  );
}

/** Ranks once, and returns what makes each round's offer. A caller's tool hides a skill of the same name. */
export async function planOffers(
  { mode: name, catalogue, lineup, callerTools }: Plan,
  opening: ChatMessage[],
): Promise<(messages: ChatMessage[]) => Offer> {
  if (lineup.names().length === 0) return () => ({ skills: [], tools: [], prompt: "" });
  const mode = MODES[name];
  const best = await bestFor(opening, mode, lineup);
  const isFree = ({ definition }: Release): boolean => !callerTools.includes(definition.name);
  const counted = new Set<Release>();
  return (messages) => {
    const unique = new Map<Release, Offered>();
    for (const candidate of mode.candidates(best, messages, lineup)) {
      const release = lineup.find(candidate.name);
      if (!release || !isFree(release) || unique.has(release)) continue;
      unique.set(release, {
        ranked: best.find((each) => each.name === candidate.name)?.ranked,
        ...candidate,
        release,
      });
      if (candidate.as !== "result" && !counted.has(release)) lineup.offer(candidate.name);
      counted.add(release);
    }
    const wanted = [...unique.values()];
    const known = wanted.flatMap(({ as, release }) => (as === "listed" ? [] : release));
    const builtIns = new Set([...mode.builtIns, ...readersFor(wanted, messages), ...scriptToolFor(known)]);
    const tools = [...builtIns, ...wanted.flatMap(({ as, release }) => (as === "tool" ? release : []))]
      .filter(isFree)
      .slice(0, MAX_TOOLS - callerTools.length);
    const skills = wanted.filter(({ as, release }) => as !== "tool" || tools.includes(release));
    return { skills, tools, prompt: mode.prompt(skills, catalogue) };
  };
}
