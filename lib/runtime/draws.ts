import { hash } from "node:crypto";
import type { Json } from "@/lib/platform/json";
import { LIMITS } from "./sandbox/limits";
import type { PlacedDraw } from "./sandbox/protocol";
import type { JobDraws } from "./sandbox/running-job";

/** What a shadow run gets in place of chance. Past `draws`, the clock reads `clock`, and the rest comes from `seed`. */
export type Recording = { draws: PlacedDraw[]; seed: string; clock: number };

/** The result's template belongs to no step. */
export function placeOf(skill: string, stepId = "(result)"): string {
  return `${skill} ${stepId}`;
}

/** The clock readings, random numbers and ids of one call's expressions and code. */
export class Draws {
  readonly made: PlacedDraw[] = [];
  readonly #recording: (Recording & { claims: Int32Array }) | undefined;
  readonly #jobs = new Map<string, number>();

  /** Without a recording, they are real. */
  constructor(recording?: Recording) {
    this.#recording = recording && {
      ...recording,
      claims: new Int32Array(new SharedArrayBuffer(4 * recording.draws.length)),
    };
  }

  /** For one job of the sandbox. A nested skill may run several times at once, so its input tells those runs apart. */
  at(
    { definition, depth, scope }: { definition: { name: string }; depth: number; scope: { input: Json } },
    stepId?: string,
  ): JobDraws {
    const place = placeOf(definition.name, stepId);
    const within = depth === 0 ? "" : hash("sha256", JSON.stringify(scope.input), "base64url").slice(0, 12);
    const job = (this.#jobs.get(place + within) ?? 0) + 1;
    this.#jobs.set(place + within, job);
    const recording = this.#recording;
    return {
      within,
      deal: recording && { ...recording, place, seed: `${recording.seed} ${place} ${within} ${job}` },
      keep: (drawn) => {
        const room = LIMITS.notedDraws - this.made.length;
        for (const draw of drawn.slice(0, room)) this.made.push({ ...draw, place });
      },
    };
  }
}
