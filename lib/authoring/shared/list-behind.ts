import type { Verdict } from "@/lib/authoring/folder/judge-skill";
import type { Outcome } from "@/lib/authoring/folder/outcome";
import { inWords } from "@/lib/platform/message";
import { someOf } from "@/lib/platform/some-of";
import type { RoutingServices } from "@/lib/routing/services";
import { SHARED_FILES } from "@/lib/skills/shared-files";
import { isOwed } from "./shared-update";

/** One verdict for each published skill that does not run with what `_shared` has now. */
export async function listBehind({ db, catalogue, settings }: RoutingServices): Promise<Verdict[]> {
  const library = settings.get(SHARED_FILES);
  const updates = new Map((await db.sharedUpdate.findMany()).map((row) => [row.skill, row]));
  return catalogue.all().flatMap(({ name, state, stable }): Verdict[] => {
    if (!stable || state === "archived") return [];
    const pinned = Object.entries(stable.definition.shared_files ?? {});
    const paths = pinned.flatMap(([path, text]) => (library[path] === text ? [] : path));
    const stays = inWords("shared.stays", {
      name,
      version: stable.version,
      hasPaths: paths.length > 0,
      paths: someOf(paths),
    });
    const update = updates.get(name);
    if (update?.messages.length && isOwed(update, stable.definition))
      return [{ outcome: update.outcome as Outcome, messages: [[stays, ...update.messages].join(" ")] }];
    return paths.length > 0 ? [{ outcome: "published", messages: [stays] }] : [];
  });
}
