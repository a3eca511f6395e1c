import {
  BrokenCircuitError,
  type CircuitBreakerPolicy,
  CircuitState,
  ConsecutiveBreaker,
  circuitBreaker,
  ExponentialBackoff,
  handleWhen,
  noJitterGenerator,
} from "cockatiel";
import { Failure } from "@/lib/platform/failure";

export const BREAKER_THRESHOLD = 10;

/** Stops sending to a connection that keeps failing, and lets one request through now and then to see. */
export class Breaker {
  readonly #connection: string;
  readonly #isPerUser: boolean;
  readonly #policy: CircuitBreakerPolicy = circuitBreaker(
    handleWhen((error) => error instanceof Failure && error.transient),
    {
      breaker: new ConsecutiveBreaker(BREAKER_THRESHOLD),
      halfOpenAfter: new ExponentialBackoff({
        initialDelay: 5_000,
        maxDelay: 30_000,
        generator: noJitterGenerator,
      }),
    },
  );

  #openedAt: Date | undefined;

  /** With `isPerUser`, a 429 is about one user's quota, and must not pause the others. */
  constructor(connection: string, now = (): Date => new Date(), isPerUser = false) {
    this.#isPerUser = isPerUser;
    this.#connection = connection;
    this.#policy.onStateChange((state) => {
      this.#openedAt = state === CircuitState.Closed ? undefined : (this.#openedAt ?? now());
    });
  }

  /** Undefined while it is closed. A trial request that fails does not move it. */
  get openedAt(): Date | undefined {
    return this.#openedAt;
  }

  async guard<Result>(send: () => Promise<Result>): Promise<Result> {
    // A refusal such as a 404 shows that the other side is up, so it has to count as a success.
    const settle = (error: unknown): { error: unknown } => {
      if (error instanceof Failure && error.transient && !(this.#isPerUser && error.httpStatus === 429))
        throw error;
      return { error };
    };
    const outcome = await this.#policy
      .execute(() => send().then((result) => ({ result }), settle))
      .catch((error: unknown) => ({ error: error instanceof BrokenCircuitError ? this.#paused() : error }));
    if ("error" in outcome) throw outcome.error;
    return outcome.result;
  }

  #paused(): Failure {
    return new Failure("upstream", "breaker.open", {
      connection: this.#connection,
      failures: BREAKER_THRESHOLD,
      unchanged: true,
    });
  }
}
