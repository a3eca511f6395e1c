import { Semaphore } from "es-toolkit";
import { z } from "zod";
import { inWords } from "@/lib/platform/message";
import { PACKAGE_LIMITS } from "./limits";

export const progressSchema = z.object({
  skills: z.array(z.string()).describe("Those that wait for it."),
  stage: z.enum(["queued", "resolving", "downloading", "installing"]),
  package: z.string().optional(),
  message: z.string(),
  seconds: z.int().describe("Since it was asked for."),
});

export type Progress = z.output<typeof progressSchema>;
export type Step = Pick<Progress, "stage" | "package">;

type Job<Result> = { result: Promise<Result>; skills: Set<string>; step: Step; askedAt: number };

/** Slow jobs, a few at a time. All who ask for one key share one job, which goes on if they stop waiting. */
export class Work<Result> {
  readonly #jobs = new Map<string, Job<Result>>();
  readonly #turns = new Semaphore(PACKAGE_LIMITS.atOnce);

  share(
    key: string,
    skill: string | undefined,
    run: (onStep: (step: Step) => void) => Promise<Result>,
  ): Promise<Result> {
    const job: Job<Result> = this.#jobs.get(key) ?? {
      skills: new Set(),
      step: { stage: "queued" },
      askedAt: performance.now(),
      result: this.#turns
        .acquire()
        .then(() => run((step) => Object.assign(job, { step })))
        .finally(() => {
          this.#turns.release();
          this.#jobs.delete(key);
        }),
    };
    this.#jobs.set(key, job);
    if (skill) job.skills.add(skill);
    return job.result;
  }

  progress(): Progress[] {
    return [...this.#jobs.values()].map(({ skills, step, askedAt }) => ({
      skills: [...skills],
      ...step,
      message: inWords("packages.progress", {
        stage: step.stage,
        hasName: Boolean(step.package),
        name: step.package,
      }),
      seconds: Math.floor((performance.now() - askedAt) / 1_000),
    }));
  }

  async ended(): Promise<void> {
    await Promise.allSettled([...this.#jobs.values()].map(({ result }) => result));
  }
}
