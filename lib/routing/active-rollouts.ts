import type { Platform } from "@/lib/platform/platform";
import { outdatedStagings } from "@/lib/skills/lineage/outdated-stagings";
import { storedDefinition } from "@/lib/skills/read-document";
import { type Phase, phaseOf, type RolloutRow, underWay } from "@/lib/skills/rollouts/rollout";
import type { Release } from "./catalogue-skill";

export type ActiveRollout = {
  row: RolloutRow;
  skill: string;
  phase: Phase;
  /** Undefined for a new skill. */
  base: Release | undefined;
  candidate: Release;
  /** Under a watch, the candidate or a rewording of it. */
  stableVersion: string | undefined;
  /** The staged version lacks a later change to stable, so it must serve no call. */
  isOutdated: boolean;
};

export type CanaryCounts = Record<"offers" | "calls" | "baseOffers" | "baseCalls", number>;

const NONE: ActiveRollout[] = [];

/** The rollouts under way and both versions of each, in memory, so that a call needs no query to take part. */
export class ActiveRollouts {
  readonly #platform: Platform;
  readonly #ofSample: boolean;
  readonly #counts = new Map<string, CanaryCounts>();
  #bySkill = new Map<string, ActiveRollout[]>();

  private constructor(platform: Platform, ofSample: boolean) {
    this.#platform = platform;
    this.#ofSample = ofSample;
  }

  /** With `ofSample`, those of the sample workspace alone. */
  static async load(platform: Platform, { ofSample = false } = {}): Promise<ActiveRollouts> {
    const rollouts = new ActiveRollouts(platform, ofSample);
    await platform.changes.follow("skills", () => rollouts.#reload());
    return rollouts;
  }

  /** One in staging at most, and those that watch the stable behaviour. */
  of(skill: string): ActiveRollout[] {
    return this.#bySkill.get(skill)?.filter(({ row }) => phaseOf(row, this.#platform.now())) ?? NONE;
  }

  all(): ActiveRollout[] {
    return [...this.#bySkill.keys()].flatMap((skill) => this.of(skill));
  }

  count(rolloutId: string, what: keyof CanaryCounts): void {
    const counts = this.#counts.get(rolloutId) ?? { offers: 0, calls: 0, baseOffers: 0, baseCalls: 0 };
    counts[what] += 1;
    this.#counts.set(rolloutId, counts);
  }

  /** Adds what this replica has counted to the database's totals. */
  async storeCounts(): Promise<void> {
    for (const [id, { offers, calls, baseOffers, baseCalls }] of [...this.#counts]) {
      this.#counts.delete(id);
      // From `rollouts`, since the skill may have been deleted meanwhile.
      await this.#platform.db.$executeRaw`
        INSERT INTO rollout_choices AS total (rollout_id, offers, calls, base_offers, base_calls)
        SELECT id, ${offers}::int, ${calls}::int, ${baseOffers}::int, ${baseCalls}::int FROM rollouts WHERE id = ${id}::uuid
        ON CONFLICT (rollout_id) DO UPDATE SET offers = total.offers + excluded.offers, calls = total.calls + excluded.calls,
          base_offers = total.base_offers + excluded.base_offers, base_calls = total.base_calls + excluded.base_calls`;
    }
  }

  async #reload(): Promise<void> {
    const { db, now } = this.#platform;
    const known = new Map([...this.#bySkill.values()].flat().map((rollout) => [rollout.row.id, rollout]));
    // Until the sample workspace is whole, its rollouts are on its installer's clock, and no other gate may judge them.
    const isApart = this.#ofSample || (await db.sampleWorkspace.count({ where: { state: "ready" } })) === 0;
    const rows = await db.rollout.findMany({
      where: { ...underWay(now()), ...(isApart && { skill: { isSample: this.#ofSample } }) },
      include: { skill: { select: { name: true, stable: { select: { version: true } } } } },
    });
    const wanted = rows
      .filter(({ id }) => !known.has(id))
      .map(({ skillId, baseVersion, version }) => ({ skillId, version: { in: [baseVersion, version] } }));
    const versions = wanted.length > 0 ? await db.skillVersion.findMany({ where: { OR: wanted } }) : [];
    const loaded = new Map(versions.map((row) => [`${row.skillId} ${row.version}`, row]));
    const releaseOf = (skillId: string, version: string): Release | undefined => {
      const row = loaded.get(`${skillId} ${version}`);
      return row && { version, definition: storedDefinition(row) };
    };

    const outdated = await outdatedStagings(
      db,
      rows.flatMap(({ endedAt, skillId }) => (endedAt ? [] : skillId)),
    );
    const bySkill = new Map<string, ActiveRollout[]>();
    for (const { skill, ...row } of rows) {
      const { base, candidate } = known.get(row.id) ?? {
        base: releaseOf(row.skillId, row.baseVersion),
        candidate: releaseOf(row.skillId, row.version) as Release,
      };
      const rollout: ActiveRollout = {
        row,
        skill: skill.name,
        phase: row.endedAt ? "watch" : "staging",
        base,
        candidate,
        stableVersion: skill.stable?.version,
        isOutdated: !row.endedAt && outdated.has(row.skillId),
      };
      bySkill.set(skill.name, [...(bySkill.get(skill.name) ?? []), rollout]);
    }
    this.#bySkill = bySkill;
  }
}
