import type { ReactNode } from "react";
import { JsonView } from "@/components/ui/json-view";
import type { PairDetail, PairSide } from "@/lib/releases/evidence/pair";
import type { ShownPhase } from "./shown-phase";
import { type Pane, TwoValues } from "./two-values";

type Part = { name: string; absent: string; read: (side: PairSide) => unknown };

const PARTS: Part[] = [
  {
    name: "output",
    absent: "No output. The run ended early.",
    read: ({ output }) => output,
  },
  { name: "beside the output", absent: "No block or header.", read: ({ beside }) => beside },
  { name: "writes", absent: "No write.", read: ({ writes }) => (writes.length > 0 ? writes : undefined) },
  { name: "read that waits", absent: "It made no such read.", read: ({ unsent_read }) => unsent_read },
  { name: "memory", absent: "Nothing remembered.", read: ({ memory }) => memory },
  { name: "artifacts", absent: "No artifact.", read: ({ artifacts }) => artifacts },
];

export function PairSample({ shown, detail }: { shown: ShownPhase; detail: PairDetail }): ReactNode {
  const live = shown.phase === "watch" ? "new" : "old";

  function paneOf({ name, absent, read }: Part, side: "old" | "new"): Pane {
    const fate = side === live ? ", really sent" : ", captured and never sent";
    const title = `${shown.labels[side]}: ${name}${name === "writes" ? fate : ""}`;
    const error = name === "output" ? detail[side].error : undefined;
    return { title, absent, error, text: JSON.stringify(read(detail[side]), null, 2) };
  }

  return (
    <>
      <JsonView title="Input" value={detail.input} maxHeight={140} />
      {PARTS.map((part) => {
        const [left, right] = [paneOf(part, "old"), paneOf(part, "new")];
        const isAlwaysShown = part.name === "output" || (part.name === "writes" && left.text !== undefined);
        return (
          (isAlwaysShown || left.text !== right.text) && (
            <TwoValues key={part.name} left={left} right={right} />
          )
        );
      })}
    </>
  );
}
