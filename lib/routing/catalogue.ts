import type { Platform } from "@/lib/platform/platform";
import type { SkillDefinition, SkillState } from "@/lib/skills/document";
import { skillKey } from "@/lib/skills/find-skill";
import { storedDefinition } from "@/lib/skills/read-document";
import { REDIRECTED, type Redirect, redirectingDefinition, redirectOf } from "@/lib/skills/redirect";
import { type Binding, bindSkill } from "./bind-skill";

/** With a `successor`, it is a deprecated skill's redirect, and no stored version. */
export type Release = { version: string; definition: SkillDefinition; successor?: string; merged?: true };

export type CatalogueSkill = {
  name: string;
  state: SkillState;
  allowedAgents: string[];
  allowedRoles: string[];
  stable: Release | undefined;
  /** Of the sample workspace, whose skills and agents see only each other. */
  isSample?: boolean;
};

export type PublishedSkill = CatalogueSkill & { stable: Release };

type Watcher = (changed: CatalogueSkill[]) => void;

const LOAD_BATCH = 500;

function releaseOf(
  row: { version: string; document: string },
  redirect?: Redirect,
  known?: Release,
): Release {
  if (redirect) {
    const definition = redirectingDefinition(storedDefinition(row), redirect);
    const { successor, merged } = redirect;
    return { version: row.version + REDIRECTED, definition, successor, merged };
  }
  // An unchanged version keeps its object, and with it every cache that is keyed by it.
  return known?.version === row.version ? known : { version: row.version, definition: storedDefinition(row) };
}

/** Every skill's access rules and stable version, in memory, so that listing and calling need no query. */
export class Catalogue {
  readonly #platform: Platform;
  readonly #skills = new Map<string, CatalogueSkill>();
  readonly #watchers: Watcher[] = [];
  #sorted: CatalogueSkill[] | undefined;
  #bindings = new WeakMap<SkillDefinition, Binding>();

  private constructor(platform: Platform) {
    this.#platform = platform;
  }

  static async load(platform: Platform): Promise<Catalogue> {
    const catalogue = new Catalogue(platform);
    await platform.changes.follow("skills", (since) => catalogue.#reload(since));
    return catalogue;
  }

  find(name: string): CatalogueSkill | undefined {
    return this.#skills.get(skillKey(name));
  }

  /** In order of name. */
  all(): CatalogueSkill[] {
    this.#sorted ??= [...this.#skills.keys()].sort().map((key) => this.#skills.get(key) as CatalogueSkill);
    return this.#sorted;
  }

  /** Tells of every skill now, and of each change before the write that made it is answered. */
  watch(watcher: Watcher): void {
    this.#watchers.push(watcher);
    watcher(this.all());
  }

  bindingOf(definition: SkillDefinition): Binding {
    let binding = this.#bindings.get(definition);
    if (!binding) {
      binding = bindSkill(definition, (name) => this.find(name));
      this.#bindings.set(definition, binding);
    }
    return binding;
  }

  async #reload(since: number): Promise<void> {
    let after = "";
    for (;;) {
      const rows = await this.#platform.db.skill.findMany({
        where: { revision: { gt: since }, key: { gt: after } },
        include: { stable: { select: { version: true, document: true } } },
        orderBy: { key: "asc" },
        take: LOAD_BATCH,
      });
      for (const { key, name, state, allowedAgents, allowedRoles, isSample, ...row } of rows) {
        const stable = row.stable
          ? releaseOf(row.stable, redirectOf(row), this.#skills.get(key)?.stable)
          : undefined;
        this.#skills.set(key, { name, state, allowedAgents, allowedRoles, stable, isSample });
        after = key;
      }
      this.#sorted = undefined;
      this.#bindings = new WeakMap();
      const changed = rows.map(({ key }) => this.#skills.get(key) as CatalogueSkill);
      for (const watcher of this.#watchers) watcher(changed);
      if (rows.length < LOAD_BATCH) return;
    }
  }
}
