import type { BenchDice } from "@/bench/gate/bench-dice";
import type { Edit } from "@/bench/gate/edits/edit";
import { scriptsIn } from "@/bench/gate/edits/scripts";
import type { Document } from "@/bench/gate/subjects/read-subject";
import type { Call } from "@/bench/gate/subjects/subject";
import { corruptValues } from "./corrupt-values";
import { mutateDocument } from "./mutate-document";
import { mutateScript } from "./mutate-script";

/** Every mutant of a skill, each with one change. `inputs` are those of its successful calls. */
export function mutantsOf(document: Document, inputs: Call["input"][], dice: BenchDice): Edit[] {
  return [
    ...mutateDocument(document),
    ...scriptsIn(document).flatMap((script) => [
      ...mutateScript(script),
      ...corruptValues(script, inputs, dice),
    ]),
  ];
}
