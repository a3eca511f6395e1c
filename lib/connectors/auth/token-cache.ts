import { addAbortListener } from "node:events";

type Issued = { token: string; lifeSeconds: number | undefined };
type Fetching = { token: Promise<string>; controller: AbortController; waiting: number };

const ASSUMED_LIFE_SECONDS = 3_600;
const RENEW_EARLY_SECONDS = 30;

/** Keeps one token until shortly before it expires. Calls that need it at once share one fetch. */
export class TokenCache {
  readonly #issue: (signal: AbortSignal) => Promise<Issued>;
  readonly #now: () => Date;
  #kept: { token: string; until: number } | undefined;
  #fetching: Fetching | undefined;

  constructor(issue: (signal: AbortSignal) => Promise<Issued>, now: () => Date) {
    this.#issue = issue;
    this.#now = now;
  }

  /** Each call waits under its own signal, and the fetch is given up only when none waits any more. */
  async get(signal: AbortSignal): Promise<string> {
    signal.throwIfAborted();
    if (this.#kept && this.#now().getTime() < this.#kept.until) return this.#kept.token;
    this.#fetching ??= this.#fetch();
    const fetching = this.#fetching;
    fetching.waiting++;
    let listener: Disposable | undefined;
    try {
      return await new Promise((resolve, reject) => {
        listener = addAbortListener(signal, () => reject(signal.reason));
        fetching.token.then(resolve, reject);
      });
    } finally {
      listener?.[Symbol.dispose]();
      if (--fetching.waiting === 0) this.#abandon(fetching);
      // Under steady traffic somebody is always waiting, so a fetch that hangs must take no newcomers.
      else if (this.#fetching === fetching) this.#fetching = undefined;
    }
  }

  /** A late refusal of an old token leaves its successor alone. */
  forget(token: string): void {
    if (this.#kept?.token === token) this.#kept = undefined;
  }

  #abandon(fetching: Fetching): void {
    if (this.#fetching === fetching) this.#fetching = undefined;
    fetching.controller.abort();
  }

  #fetch(): Fetching {
    const controller = new AbortController();
    const askedAt = this.#now().getTime();
    const token = this.#issue(controller.signal).then(({ token, lifeSeconds = ASSUMED_LIFE_SECONDS }) => {
      const early = Math.min(RENEW_EARLY_SECONDS, lifeSeconds / 2);
      this.#kept = { token, until: askedAt + (lifeSeconds - early) * 1_000 };
      return token;
    });
    return { token, controller, waiting: 0 };
  }
}
