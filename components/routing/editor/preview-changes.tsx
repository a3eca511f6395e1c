import type { ReactNode } from "react";
import type { EditPreview } from "@/lib/authoring/routing/preview-edit";
import { pluralize } from "@/lib/platform/pluralize";
import { type Move, MovedRequests } from "./moved-requests";

export function PreviewChanges({ name, preview }: { name: string; preview: EditPreview }): ReactNode {
  const { gained, lost, new_examples, taken_examples, checked, unchecked } = preview;
  const taken = new Set(taken_examples.map(({ query }) => query));
  const move = (
    change: { query: string; example_of?: string },
    lead: string,
    skill: string | null,
  ): Move => ({
    query: change.query,
    lead,
    skill,
    exampleOf: change.example_of,
    isTaken: taken.has(change.query),
  });
  const won = new_examples.filter(
    ({ query, from, to }) => to === name && from !== name && !gained.some((known) => known.query === query),
  );
  const gains = [
    ...won.map(({ query, from }) => move({ query, example_of: name }, "from", from)),
    ...gained.map((change) => move(change, "from", change.from)),
  ];
  const losses = lost.map((change) => move(change, "to", change.to));
  const missed = new_examples
    .filter(({ to }) => to !== name)
    .map((change) => move(change, "finds", change.to));
  return (
    <>
      <MovedRequests title="Gains" tone="success" moves={gains} />
      <MovedRequests title="Loses" tone="danger" moves={losses} />
      <MovedRequests title="New examples that miss it" tone="warning" moves={missed} />
      <p className="text-muted text-xs">
        {gains.length + losses.length === 0 && "It gains and loses nothing. "}
        Checked {pluralize(checked, "known request")}: published examples and recent searches.
        {unchecked > 0 && ` ${pluralize(unchecked, "other")} still waited for the embedding model.`}
      </p>
    </>
  );
}
