import { timeOfCall } from "@/lib/calls/call-id";
import { HOUR_MS } from "@/lib/platform/time-range";
import { BLOCK_HOURS, blockStart } from "./blocks";
import type { CallFacts } from "./call-facts";
import {
  addRollup,
  EVERY_AGENT,
  GROUP_TOPICS,
  type Groups,
  type Rollup,
  RollupChanges,
  type RollupKey,
  type Topic,
} from "./rollup";

/** What these calls add to the hours of their own skills and agents. */
export function rollUpFacts(calls: CallFacts[]): RollupChanges {
  const changes = new RollupChanges();
  for (const { id, skill, version, agent, outcome, bucket, times = 1, ...found } of calls) {
    const start = Math.floor(timeOfCall(id).getTime() / HOUR_MS);
    const count = (topic: Topic, key: string, ending?: string, timed?: number): void => {
      const rollup = changes.at({ topic, subject: skill, hours: 1, start, agent, key });
      rollup.calls += times;
      if (outcome !== "succeeded") rollup.failures += times;
      if (ending) rollup.outcomes[ending] = (rollup.outcomes[ending] ?? 0) + times;
      if (timed !== undefined) rollup.latency.set(timed, (rollup.latency.get(timed) ?? 0) + times);
      if (id > rollup.lastCall) rollup.lastCall = id;
    };
    count("skill", version, outcome === "succeeded" ? undefined : outcome, bucket);
    if (outcome !== "succeeded") count("cause", JSON.stringify([outcome, ...(found.cause ?? [null, ""])]));
    for (const argument of found.arguments ?? []) count("argument", JSON.stringify(argument));
    for (const [step, ending, timed] of found.steps ?? []) count("step", step, ending, timed);
  }
  return changes;
}

/** The same changes, made also to every sum that holds them: of all agents, all skills, each tag and team, and longer blocks. */
export function withSums(
  hourly: [RollupKey, Rollup][],
  groupsOf: Map<string, Groups>,
  builtUntil: number,
): RollupChanges {
  const changes = new RollupChanges();
  for (const [place, rollup] of hourly) {
    const wholes: RollupKey[] = [place];
    if (place.topic === "skill") {
      wholes.push({ ...place, topic: "all", subject: "", key: "" });
      for (const topic of GROUP_TOPICS) {
        for (const subject of new Set(groupsOf.get(place.subject)?.[topic]))
          wholes.push({ ...place, topic, subject, key: "" });
      }
    }
    for (const hours of BLOCK_HOURS) {
      const start = blockStart(place.start, hours);
      if (hours > 1 && start + hours > builtUntil) break;
      for (const whole of wholes) {
        addRollup(changes.at({ ...whole, hours, start }), rollup);
        addRollup(changes.at({ ...whole, hours, start, agent: EVERY_AGENT }), rollup);
      }
    }
  }
  return changes;
}
