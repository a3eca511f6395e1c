import { type FormEvent, type ReactNode, useId, useState } from "react";
import { findSkillsAction } from "@/app/(console)/find-skills-action";
import { diagnoseSkillAction } from "@/app/(console)/playground/actions";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useAction } from "@/components/ui/use-action";
import { useAnswer } from "@/components/ui/use-answer";
import type { Diagnosis } from "@/lib/playground/diagnosis";
import type { TurnAddress } from "./run-form";
import { whyRanked } from "./why-ranked";

const VERDICTS: Record<Diagnosis["verdict"], string> = {
  called: "It was called",
  not_chosen: "Offered, and not chosen",
  hidden: "Hidden from this agent and user",
  ranked_low: "Ranked too low",
  not_offered: "Not offered",
};

function useSkillNames(typed: string): string[] {
  const { result } = useAnswer(typed, () => findSkillsAction(typed), { pauseMs: 200 });
  return result?.ok ? result.value.items.map(({ name }) => name) : [];
}

export function WhyNotCalled({ address }: { address: TurnAddress }): ReactNode {
  const listId = useId();
  const [skill, setSkill] = useState("");
  const [diagnosis, setDiagnosis] = useState<Diagnosis>();
  const action = useAction(diagnoseSkillAction, { refresh: false, quiet: true });

  async function ask(event: FormEvent): Promise<void> {
    event.preventDefault();
    const result = await action.run({ ...address, skill: skill.trim() });
    setDiagnosis(result.ok ? result.value : undefined);
  }

  return (
    <form className="flex flex-col gap-2" onSubmit={ask}>
      <Field label="Why was my skill not called?" error={action.errorAt("skill") ?? action.failure?.message}>
        <div className="flex gap-2">
          <Input
            mono
            list={listId}
            autoComplete="off"
            placeholder="A skill's name"
            value={skill}
            onChange={({ target }) => setSkill(target.value)}
          />
          <Button type="submit" pending={action.pending}>
            Explain
          </Button>
        </div>
      </Field>
      <datalist id={listId}>
        {useSkillNames(skill).map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <div role="status">
        {diagnosis && (
          <Callout title={VERDICTS[diagnosis.verdict]} className="wrap-anywhere">
            {diagnosis.message}
            {diagnosis.explanation && <p className="mt-1 text-xs">{whyRanked(diagnosis.explanation)}</p>}
          </Callout>
        )}
      </div>
    </form>
  );
}
