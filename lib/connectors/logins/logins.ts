import { LRUCache } from "lru-cache";
import type { Authoriser } from "@/lib/connectors/auth/authoriser";
import type { UserOauth } from "@/lib/connectors/auth/settings";
import type { OpenConnection } from "@/lib/connectors/open-connection";
import { withDeadline } from "@/lib/platform/deadline";
import { toFailure } from "@/lib/platform/failure";
import { inWords, say } from "@/lib/platform/message";
import type { Platform } from "@/lib/platform/platform";
import { usableScopes } from "./challenge";
import { findProvider } from "./find-provider";
import { type Holder, holderKey } from "./holder";
import { needsAuthorization } from "./needs-authorization";
import { PROVIDER_MS } from "./oauth-client";
import type { Personal } from "./personal";
import { givenProvider, type Provider } from "./provider";
import { ProviderLines } from "./provider-lines";
import { renewLogin } from "./renew-login";
import { readLogin, type Secrets, type StoredLogin } from "./stored-login";
import { userAuthoriser } from "./user-authoriser";

const MAX_OPEN_CLIENTS = 1_000;

type Opener = (personal: Personal, authoriser: Authoriser) => OpenConnection;

/** Users' own logins in use. Each has a client of its own, so no session, list or secret is shared between two. */
export class Logins {
  readonly lines = new ProviderLines();
  readonly #platform: Platform;
  readonly #open: Opener;
  readonly #underWay = new Map<unknown, Promise<unknown>>();
  readonly #clients = new LRUCache<string, OpenConnection>({
    max: MAX_OPEN_CLIENTS,
    dispose: (open) => void this.#shared(open, () => open.client.close().catch(() => {})),
  });

  constructor(platform: Platform, open: Opener) {
    this.#platform = platform;
    this.#open = open;
  }

  /** The connection as this user reaches it. Only its breaker is everyone's. Undefined if they have not signed in. */
  async openFor(
    personal: Personal,
    shared: OpenConnection,
    holder?: Holder,
  ): Promise<OpenConnection | undefined> {
    const login = holder && (await readLogin(this.#platform, personal, { holder: holderKey(holder) }));
    if (!login) return undefined;
    const known = this.#clients.get(login.id);
    if (known?.settings === shared.settings) return known;
    const open = { ...this.#open(personal, this.#authoriser(personal, login.id)), breaker: shared.breaker };
    this.#clients.set(login.id, open);
    return open;
  }

  /** Whether the user can run these skills on it. A token that is due is renewed now, while nothing has been written. */
  async isReady(personal: Personal, holder: Holder, skills: string[]): Promise<boolean> {
    const login = await readLogin(this.#platform, personal, { holder: holderKey(holder) });
    if (!login || login.wantedBy.some((skill) => skills.includes(skill))) return false;
    const { auth } = personal;
    const needed = auth.type === "oauth_user" && login.kind === "oauth" ? (auth.scopes ?? []) : [];
    if (!needed.every((scope) => login.scopes.includes(scope))) return false;
    try {
      await this.#fresh(personal, login);
      return true;
    } catch (error) {
      if (toFailure(error).kind === "needs_authorization") return false;
      throw error;
    }
  }

  /** The skill has met a demand for more scopes. Until the user grants them, it is stopped before its first step. */
  async noteWantedBy({ name }: Personal, holder: Holder, skill: string): Promise<void> {
    await this.#platform.db.userLogin.updateMany({
      where: {
        holder: holderKey(holder),
        connectionName: name,
        wantedScopes: { isEmpty: false },
      },
      data: { wantedBy: { push: skill } },
    });
  }

  async providerOf(personal: Personal, auth: UserOauth): Promise<Provider> {
    const label = inWords("subject.provider", { name: personal.name });
    return (
      givenProvider(personal, auth) ??
      this.#shared(personal.settings, () =>
        withDeadline({ ms: PROVIDER_MS, whyLate: (ms) => say("timeout.provider", { label, ms }) }, (signal) =>
          findProvider(this.#platform, this.lines, personal, auth, signal),
        ),
      )
    );
  }

  /** Closes the clients of settings that have been replaced. */
  retire({ settings }: OpenConnection): void {
    for (const [id, open] of [...this.#clients.entries()])
      if (open.settings === settings) this.#clients.delete(id);
  }

  async close(): Promise<void> {
    this.#clients.clear();
    while (this.#underWay.size > 0) await Promise.allSettled(this.#underWay.values());
    await this.lines.close();
  }

  #authoriser(personal: Personal, id: string): Authoriser {
    return userAuthoriser(personal, {
      read: async () => {
        const login = await readLogin(this.#platform, personal, { id });
        if (!login) throw needsAuthorization([personal.name]);
        return { ...login, secrets: await this.#fresh(personal, login) };
      },
      renew: (login) => this.#renew(personal, login),
      noteWanted: async ({ wantedScopes }, scopes) => {
        const data = { wantedScopes: usableScopes([...scopes, ...wantedScopes]) };
        await this.#platform.db.userLogin.updateMany({ where: { id }, data });
      },
    });
  }

  async #fresh(personal: Personal, login: StoredLogin): Promise<Secrets> {
    const { secrets } = login;
    const isPast = (time?: number): boolean => time !== undefined && time <= this.#platform.now().getTime();
    if (!isPast(secrets.renewAt)) return secrets;
    return this.#renew(personal, login).catch((error: unknown) => {
      if (toFailure(error).kind === "needs_authorization" || isPast(secrets.expiresAt)) throw error;
      return secrets;
    });
  }

  #renew(personal: Personal, login: StoredLogin): Promise<Secrets> {
    const key = `${login.id} ${login.secrets.accessToken}`;
    return this.#shared(key, () => renewLogin(this.#platform, this.lines, personal, login));
  }

  /** Those who need the same work at once share it, and a shutdown waits for it. */
  #shared<Result>(key: unknown, work: () => Promise<Result>): Promise<Result> {
    const task = this.#underWay.get(key) ?? work().finally(() => this.#underWay.delete(key));
    this.#underWay.set(key, task);
    return task as Promise<Result>;
  }
}
