import { v7 as uuid } from "uuid";
import type { Caller } from "@/lib/access/caller";
import type { Prisma } from "@/lib/platform/database/db";
import type { Json } from "@/lib/platform/json";
import type { Platform } from "@/lib/platform/platform";
import { storable } from "@/lib/platform/text";
import { startOfHour } from "@/lib/platform/time-range";
import { readPart } from "@/lib/routing/search/request";
import type { SearchEvent } from "@/lib/routing/search/search-skills";
import { addListings, type Listing } from "./add-listings";
import { addOffers } from "./add-offers";
import type { CallBy } from "./call-by";
import { learnFrom, type Success } from "./learn-from";
import { type Disclosure, maskSearches } from "./mask-searches";

export const SEARCH_DAYS = 30;

/** Past this many between two flushes, records are dropped: they are evidence, and no answer depends on them. */
const MAX_WAITING = 5_000;
const MAX_WAITING_LISTS = 500;
const MAX_OFFERED = 20;

export type SearchRow = Prisma.SearchGetPayload<object>;

/** Keeps what agents searched for, and which calls followed. It stores them later, so neither has to wait. */
export class SearchLog {
  readonly #platform: Platform;
  #searches: SearchRow[] = [];
  #searchesSeen = 0;
  #listings: Listing[] = [];
  #successes = new Map<string, Success>();
  #disclosures: Disclosure[] = [];
  /** Held back for one round, by which time another replica has stored the search that came before. */
  #ripe: { successes: Success[]; disclosures: Disclosure[] } = { successes: [], disclosures: [] };
  #latest: Promise<unknown> = Promise.resolve();

  constructor(platform: Platform) {
    this.#platform = platform;
  }

  readonly noteSearch = ({ caller, query, origin, found }: SearchEvent): void => {
    if (this.#searches.length >= MAX_WAITING) return;
    this.#searchesSeen += 1;
    const offered = found.matches.slice(0, MAX_OFFERED).map(({ skill }) => skill.name);
    const { agent, roles, userId, conversationId } = caller;
    const asked = { id: uuid(), at: this.#platform.now(), agent: agent.name, roles, userId, conversationId };
    this.#searches.push({ ...asked, query, origin, offered, confident: found.confident, chosen: [] });
  };

  /** The caller took these skills without searching. */
  noteListing({ agent }: Caller, skills: string[]): void {
    const hour = startOfHour(this.#platform.now()).getTime();
    const same = this.#listings.find(
      (listing) =>
        listing.agent === agent.name &&
        listing.hour.getTime() === hour &&
        listing.skills.length === skills.length &&
        listing.skills.every((name, index) => name === skills[index]),
    );
    if (same) same.times += 1;
    else if (skills.length > 0 && this.#listings.length < MAX_WAITING_LISTS)
      this.#listings.push({ agent: agent.name, hour: new Date(hour), skills, times: 1 });
  }

  /** `request` is the user's own words, where the call carried them. A `sensitive` call is a choice that teaches nothing. */
  noteSuccess(
    caller: Caller,
    skill: string,
    { request, sensitive }: { request?: string; sensitive: boolean },
  ): void {
    if (this.#successes.size >= MAX_WAITING) return;
    const words = request && !sensitive ? storable(readPart(request)) : "";
    // Repeated calls are one choice, unless a search came between them.
    const key = `${caller.agent.name}\n${skill}\n${caller.userId}\n${caller.conversationId}\n${this.#searchesSeen}\n${sensitive}\n${words}`;
    const carried = words && { request: words, id: uuid(), roles: caller.roles };
    this.#successes.set(key, { ...this.#callBy(caller, skill), sensitive, ...carried });
  }

  /** The user's words that led to this call may hold its sensitive values, so they will be erased. */
  noteSensitive(caller: Caller, skill: string, values: Json[]): void {
    if (this.#disclosures.length < MAX_WAITING)
      this.#disclosures.push({ ...this.#callBy(caller, skill), values });
  }

  /** Resolves once every search and listing so far is in the database, with the searches that this call stored. */
  storeSearches(): Promise<SearchRow[]> {
    const store = async (): Promise<SearchRow[]> => {
      const data = this.#searches.splice(0);
      const listings = this.#listings.splice(0);
      if (data.length + listings.length === 0) return data;
      await this.#platform.db.$transaction(async (tx) => {
        if (data.length > 0) await tx.search.createMany({ data });
        await addOffers(tx, data);
        await addListings(tx, listings);
      });
      return data;
    };
    const stored = this.#latest.then(store, store);
    this.#latest = stored;
    return stored;
  }

  /** Call it after `storeSearches`, about twice a second. */
  async learn(): Promise<void> {
    const { successes, disclosures } = this.#ripe;
    this.#ripe = { successes: [...this.#successes.values()], disclosures: this.#disclosures.splice(0) };
    this.#successes = new Map();
    try {
      if (successes.length > 0) await learnFrom(this.#platform, successes);
    } finally {
      if (disclosures.length > 0) await maskSearches(this.#platform, disclosures);
    }
  }

  #callBy({ agent, userId, conversationId }: Caller, skill: string): CallBy {
    return { agent: agent.name, userId, conversationId, skill, at: this.#platform.now() };
  }
}
