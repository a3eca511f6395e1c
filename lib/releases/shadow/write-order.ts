import type { Span } from "@/lib/calls/call";
import type { OutboundRequest } from "@/lib/connectors/shadow/exchange";
import type { SkillDefinition } from "@/lib/skills/document";
import { planSteps, stepsAfter } from "@/lib/skills/steps/plan-steps";

/** Each write is held against this many before it. Any break in a longer chain shows between two of those. */
const EARLIER_WRITES = 10;

function* trails(spans: Span[], above: Span[] = []): Generator<[unknown, Span[]]> {
  for (const span of spans) {
    yield [span.params, [...above, span]];
    yield* trails(span.children ?? [], [...above, span]);
  }
}

/**
 * The pairs of writes whose order a version enforces, by a step that waits for another or by code that awaits.
 * An order that parallel writes merely happened to have is not among them.
 */
export function enforcedOrder(
  definition: SkillDefinition,
  writes: OutboundRequest[],
  spans: Span[],
  causes: Map<Span, Span | undefined>,
): [OutboundRequest, OutboundRequest][] {
  if (writes.length < 2) return [];
  const plan = planSteps(definition);
  const followers = new Map(plan.map(({ id }) => [id, stepsAfter(plan, id)]));
  const trailOf = new Map(trails(spans));
  const waitsFor = (later: OutboundRequest, earlier: OutboundRequest): boolean => {
    const [first = [], second = []] = [earlier, later].map(({ params }) => trailOf.get(params));
    const depth = first.findIndex((span, index) => span !== second[index]);
    if (depth === 0) return followers.get(first[0]?.id ?? "")?.has(second[0]?.id ?? "") ?? false;
    for (let span = second[depth]; span; span = causes.get(span)) if (span === first[depth]) return true;
    return false;
  };
  return writes.flatMap((later, index) =>
    writes
      .slice(Math.max(0, index - EARLIER_WRITES), index)
      .flatMap((earlier): [OutboundRequest, OutboundRequest][] =>
        waitsFor(later, earlier) ? [[earlier, later]] : [],
      ),
  );
}
