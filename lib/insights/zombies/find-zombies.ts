import type { PublishedSkill } from "@/lib/routing/catalogue-skill";
import type { RoutingServices } from "@/lib/routing/services";
import { signsOfLife } from "./signs-of-life";
import { ZOMBIE_DAYS, zombieFrom } from "./zombie-rule";

type Keep = { id: string; name: string; until: Date };

export type Zombie = {
  skill: PublishedSkill;
  /** When it became a zombie, or when its keep ran out, whichever is later. */
  since: Date;
  lastCalledAt: Date | undefined;
  /** The decision that holds it out of the queue. */
  keep: Keep | undefined;
};

/** Every zombie, kept or not, in order of name. */
export async function findZombies(services: RoutingServices): Promise<Zombie[]> {
  const { db, catalogue, settings } = services;
  const published = catalogue
    .all()
    .filter((skill): skill is PublishedSkill => skill.state === "active" && skill.stable !== undefined);
  const [lives, latestKeeps] = await Promise.all([
    signsOfLife(
      services,
      published.map(({ name }) => name),
    ),
    db.$queryRaw<Keep[]>`
      SELECT DISTINCT ON (skill_id) d.id, s.name, d.keep_until AS until
      FROM zombie_decisions d JOIN skills s ON s.id = d.skill_id
      WHERE action = 'keep' AND undone_at IS NULL ORDER BY skill_id, d.id DESC`,
  ]);
  const keeps = new Map(latestKeeps.map((keep) => [keep.name, keep]));
  const [now, days] = [services.now(), settings.get(ZOMBIE_DAYS)];
  return published.flatMap((skill) => {
    const signs = lives.get(skill.name);
    const from = signs && zombieFrom(signs, days);
    if (!from || from > now) return [];
    const keep = keeps.get(skill.name);
    const isKept = keep !== undefined && keep.until > now;
    const since = keep && !isKept && keep.until > from ? keep.until : from;
    return { skill, since, lastCalledAt: signs.lastCalledAt, keep: isKept ? keep : undefined };
  });
}
