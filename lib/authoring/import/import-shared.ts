import type { Actor } from "@/lib/access/actor";
import { commitChange } from "@/lib/access/commit-change";
import { can } from "@/lib/access/permissions";
import { isMember } from "@/lib/access/teams/membership";
import { changedBy, takeShared } from "@/lib/authoring/shared/change-shared";
import { followShared } from "@/lib/authoring/shared/follow-shared";
import { listBehind } from "@/lib/authoring/shared/list-behind";
import type { Note } from "@/lib/formats/import/entry";
import { inWords, say } from "@/lib/platform/message";
import { someOf } from "@/lib/platform/some-of";
import type { CatalogueSkill } from "@/lib/routing/catalogue-skill";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { SharedFiles } from "@/lib/skills/code/pin-shared";
import { IMPORTED_SHARED_FILES, SHARED_FILES } from "@/lib/skills/shared-files";

/** `placed` names the skills that the import itself sends to a channel. */
type Options = { overwrite?: boolean; dry_run?: boolean; placed: string[] };

/** A change gives a new version to every skill that uses the files, whoever's it is. */
function whyKept(
  { settings }: RuntimeServices,
  actor: Actor,
  paths: string[],
  overwrite?: boolean,
): string | undefined {
  const [present, imported] = [settings.get(SHARED_FILES), settings.get(IMPORTED_SHARED_FILES)];
  if (paths.some((path) => imported[path] !== present[path])) return inWords("next.change_in_folder");
  if (!overwrite || !can(actor.role, "skills:privileged")) return inWords("next.admin_overwrites");
  return undefined;
}

/** The skills that these files would publish anew, though the actor could not: other teams', and reviewed ones. */
async function outOfReach(
  { catalogue, db, keyring, settings }: RuntimeServices,
  actor: Actor,
  taken: SharedFiles,
): Promise<CatalogueSkill[]> {
  const isGuarded = ({ team }: CatalogueSkill): boolean =>
    !isMember(actor, team) || keyring.team(team)?.requiresReview === true;
  if (Object.keys(taken).length === 0 || !catalogue.all().some(isGuarded)) return [];
  const present = settings.get(SHARED_FILES);
  const names = await changedBy(db, present, { ...present, ...taken });
  return names.flatMap((name) => catalogue.find(name) ?? []).filter(isGuarded);
}

/** Adds the files that the library's `_shared` lacks. It removes none. */
export async function importShared(
  services: RuntimeServices,
  actor: Actor,
  given: SharedFiles,
  { overwrite, dry_run, placed }: Options,
): Promise<Note[]> {
  const present = services.settings.get(SHARED_FILES);
  const differing = Object.keys(given).filter(
    (path) => Object.hasOwn(present, path) && present[path] !== given[path],
  );
  const kept = differing.length > 0 && whyKept(services, actor, differing, overwrite);
  const taken = Object.fromEntries(
    Object.entries(given).filter(
      ([path]) => !Object.hasOwn(present, path) || (!kept && differing.includes(path)),
    ),
  );
  const paths = Object.keys(taken);
  const guarded = await outOfReach(services, actor, taken);
  if (guarded[0] && actor.role !== "admin") {
    const { name, team } = guarded[0];
    return [{ source: "_shared", ...say("import.shared_in_use", { name, team, paths: someOf(paths) }) }];
  }
  const except = [...placed, ...guarded.map(({ name }) => name)];
  const messages = [
    paths.length > 0 && say("import.shared_added", { paths: someOf(paths) }),
    kept && say("import.shared_kept", { paths: someOf(differing), next: kept }),
  ];
  if (paths.length > 0 && !dry_run) {
    await commitChange(services, actor, "skills", (change) => takeShared(change, taken, except));
    await followShared(services);
    const stopped = (await listBehind(services)).filter(({ outcome }) => outcome !== "published");
    messages.push(
      ...stopped.flatMap((verdict) => verdict.messages).map((text) => say("import.warning", { text })),
    );
  }
  return messages.flatMap((message) => (message ? { source: "_shared", ...message } : []));
}
