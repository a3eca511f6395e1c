import { inWords, say } from "@/lib/platform/message";
import { shorten } from "@/lib/platform/shorten";
import type { RuntimeServices } from "@/lib/runtime/services";
import { askForReview } from "@/lib/skills/requests/ask";
import { withdrawRequest } from "@/lib/skills/requests/withdraw-request";
import type { Placement, Subject } from "./place-version";
import type { Planning } from "./planning";

/** `note` is set where a review is to be asked for. */
export type Review = { note?: string; perform: (inside: RuntimeServices, version: string) => Promise<void> };

/** Asks for the review that a team demands, once, and withdraws the request for a version that has given way. */
export function planReview(
  { actor, request, world, warnings }: Planning,
  { folder, history }: Subject,
  { equal, moves, displaced, reviewedBy }: Placement,
): Review {
  const reviews = world.reviews.filter(({ skillId }) => skillId === history?.skill.id);
  const last = reviews.findLast(({ version }) => version === equal?.version);
  const isAnswered = reviewedBy && !moves && last;
  if (isAnswered) {
    const waits = say("repository.review_waits", {
      version: last.version,
      isDeclined: last.state === "declined",
    });
    warnings.push({ source: folder.path, ...waits });
  }
  const note =
    reviewedBy && !isAnswered ? inWords("repository.review_asked", { team: reviewedBy }) : undefined;
  const outdated = reviews.find(
    ({ version, state, askers }) =>
      moves && state === "open" && version === displaced?.version && askers.includes(actor.name),
  );
  const { name: repository, commit } = request.repository;
  const origin = inWords("repository.review_note", {
    path: folder.path,
    repository,
    hasCommit: Boolean(commit),
    commit: commit?.slice(0, 7),
  });
  return {
    note,
    perform: async (inside, version) => {
      // Publishing a version that was built on it has closed it already.
      const isOpen =
        outdated && (await inside.db.skillRequest.count({ where: { id: outdated.id, state: "open" } }));
      if (isOpen) await withdrawRequest(inside, actor, { id: outdated.id });
      if (note)
        await askForReview(inside, actor, {
          name: folder.document.name,
          version,
          note: shorten(origin, 900),
        });
    },
  };
}
