import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import type { RankedSkill, Ranking } from "@/lib/playground/conversation";
import { RunForm, type TurnAddress } from "./run-form";
import { SkillScore } from "./skill-score";

type Props = { address: TurnAddress; ranking: Ranking; onRun: () => unknown };

function verdictOn({ skills, confident }: Ranking): string {
  if (skills.length === 0) return "Search finds no skill of this agent's for your message.";
  return confident
    ? "This is how search ranks the agent's skills for your message."
    : "Search is not sure that any skill fits your message. These come closest.";
}

export function RankedSkills({ address, ranking, onRun }: Props): ReactNode {
  const [chosen, setChosen] = useState<RankedSkill>();
  return (
    <>
      <p className="text-muted">No model answered. {verdictOn(ranking)}</p>
      {ranking.skills.length > 0 && (
        <ol aria-label="Ranked skills" className="divide-y rounded-lg border">
          {ranking.skills.map((skill) => (
            <li
              key={skill.name}
              className="flex flex-wrap items-start gap-x-3 gap-y-2 px-3 py-2 *:first:basis-56"
            >
              <SkillScore skill={skill}>
                <p className="wrap-anywhere line-clamp-2">{skill.description}</p>
              </SkillScore>
              <Button size="sm" aria-label={`Fill in and run ${skill.name}`} onClick={() => setChosen(skill)}>
                Fill in and run
              </Button>
            </li>
          ))}
        </ol>
      )}
      {chosen && (
        <RunForm address={address} skill={chosen} onRun={onRun} onClose={() => setChosen(undefined)} />
      )}
    </>
  );
}
