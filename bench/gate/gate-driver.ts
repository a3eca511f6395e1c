import { setTimeout as sleep } from "node:timers/promises";
import type { RolloutView } from "@/lib/releases/rollout-view";
import type { Document } from "./subjects/read-subject";
import type { World } from "./world/in-world";

export type Ending = {
  end: "promoted" | "held" | "rejected" | "collecting" | "not staged";
  /** The kinds of reason, such as `write` or `change: effect`. */
  reasons: string[];
  summary: string;
};

export type Terms = { margin: number; calls: number };

const MARKER = "bench_marker";
const POLL_MS = 100;
const PATIENCE_MS = 600_000;

function endingOf(rollout: RolloutView): Ending {
  const { state, summary, pairs, differences, concerns, losses, differing, latency } = rollout;
  if (state === "promoted" || state === "rolled_back") return { end: "promoted", reasons: [], summary };
  const open = differences.filter(({ status }) => status === "open").map(({ key }) => key);
  const reasons = [
    ...open.map((key) => /^\w+/.exec(key)?.[0] ?? key),
    ...concerns.map(({ key }) => key),
    ...(losses > differing ? ["failures"] : []),
    ...(latency.losses > 0 ? ["speed"] : []),
  ];
  const end = state === "needs_review" ? "held" : state;
  if (end !== "held" && end !== "rejected" && end !== "collecting")
    throw new Error(`${rollout.skill} ${rollout.version} ended as ${state}: ${summary}`);
  return {
    end,
    reasons: [...new Set(reasons)],
    summary: `${summary} (${[`${pairs} pairs`, ...open].join("; ")})`,
  };
}

/** Puts versions of one skill through the gate in turn, by the public API, with nobody ruling. */
export class GateDriver {
  readonly #world: World;
  readonly #path: string;
  readonly #stable: string;
  #marks = 0;

  constructor(world: World, skill: string, stable: string) {
    this.#world = world;
    this.#path = `/skills/${skill}`;
    this.#stable = stable;
  }

  async start(): Promise<void> {
    const marker = { name: MARKER, description: "Marks a place in the queue.", result: "{{ input.n }}" };
    await this.#world.publish(marker);
    await this.#world.must("PUT", `/skills/${MARKER}?channel=staging`, { ...marker, timeout_ms: 60_000 });
    await this.#world.must("PUT", `/skills/${MARKER}/rollout`, { share: 1, auto: false });
  }

  /** Shadow jobs run in order, so once a new call of the marker has its pair, every earlier batch has run. */
  async drain(): Promise<void> {
    await this.#world.call(MARKER, { n: ++this.#marks });
    const deadline = Date.now() + PATIENCE_MS;
    while ((await this.#world.must("GET", `/skills/${MARKER}/rollout`)).pairs < this.#marks) {
      if (Date.now() > deadline) throw new Error("The shadow jobs did not finish.");
      await sleep(POLL_MS);
    }
  }

  /** Stages `document`, and replays the latest calls on it. Afterwards the original is stable again. */
  async try(document: Document, { margin, calls }: Terms): Promise<Ending> {
    const { must, save } = this.#world;
    const saved = await save("staging", document);
    if ("refusal" in saved) return { end: "not staged", reasons: [], summary: saved.refusal };
    if (saved.version === this.#stable)
      return { end: "not staged", reasons: [], summary: "The server takes it for the stable version." };
    // With a share of 0 nothing is replayed or made up by itself, so the gate sees just these calls.
    await must("PUT", `${this.#path}/rollout`, {
      mode: "shadow",
      share: 0,
      auto: true,
      min_hours: 0,
      margin,
    });
    // No version here is written with an eye on the calls, so they are a fair test of each.
    await must("POST", `${this.#path}/rollout/rulings`, { ruling: "accept", keys: ["reused calls"] });
    await must("POST", `${this.#path}/rollout/replay`, { limit: calls });
    await this.drain();
    // The first mark may have shared a batch with the last jobs. The second follows the gate's look at them.
    await this.drain();
    const ending = endingOf(await this.#afterLook(saved.version));
    if (ending.end === "promoted") await must("POST", `${this.#path}/publish`, { version: this.#stable });
    const { channels } = await must("GET", this.#path);
    if (channels.stable !== this.#stable) throw new Error(`${this.#path} is left at ${channels.stable}.`);
    return ending;
  }

  /** While evidence is complete and the rollout still open, the gate has yet to act on it. */
  async #afterLook(version: string): Promise<RolloutView> {
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
      const rollout: RolloutView = await this.#world.must("GET", `${this.#path}/rollout?version=${version}`);
      const isDue = rollout.state === "ready" || (rollout.state === "collecting" && rollout.pairs_left === 0);
      if (!isDue) return rollout;
      if (Date.now() > deadline) throw new Error(`The gate did not act on ${version}: ${rollout.summary}`);
      await sleep(POLL_MS);
    }
  }
}
