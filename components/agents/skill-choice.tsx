"use client";

import { partition } from "es-toolkit/array";
import { type ReactNode, useState } from "react";
import { listSkillsAction } from "@/app/(console)/agents/actions";
import { useTeams } from "@/components/teams/teams-context";
import { Checkbox } from "@/components/ui/checkbox";
import { Input } from "@/components/ui/input";
import { useAnswer } from "@/components/ui/use-answer";
import { pluralize } from "@/lib/platform/pluralize";
import { EVERY_AGENT } from "@/lib/skills/grants/edit-grants";

const SHOWN = 100;

type Props = { chosen: string[]; onChange: (chosen: string[]) => void };

/** The published skills that a new agent can be granted. Ticks are kept while the list is searched. */
export function SkillChoice({ chosen, onChange }: Props): ReactNode {
  const [q, setQ] = useState("");
  const { own, several, whyNotMember } = useTeams();
  const team = several && own.length === 1 ? own[0] : undefined;
  const { result } = useAnswer(q, () => listSkillsAction({ q, team, status: "published", limit: SHOWN }), {
    pauseMs: q ? 200 : 0,
  });
  const { items = [], total = 0 } = result?.ok ? result.value : {};
  const [open, closed] = partition(items, ({ allowed_agents }) => allowed_agents.includes(EVERY_AGENT));
  return (
    <fieldset className="flex min-w-0 flex-col gap-1.5">
      <legend className="mb-1.5 font-medium">Skills</legend>
      <Input
        type="search"
        aria-label="Search skills"
        placeholder="Search skills"
        maxLength={200}
        value={q}
        onChange={({ target }) => setQ(target.value)}
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      <div className="wrap-anywhere -mx-1 flex max-h-36 flex-col gap-1.5 overflow-y-auto p-1">
        {closed.map(({ name, effect, team }) => (
          <Checkbox
            key={name}
            label={
              <>
                {name} <span className="text-muted text-xs">{effect}</span>
              </>
            }
            disabled={Boolean(whyNotMember({ name, team }))}
            checked={chosen.includes(name)}
            onCheckedChange={(on) =>
              onChange(on ? [...chosen, name] : chosen.filter((each) => each !== name))
            }
          />
        ))}
      </div>
      <p className="text-muted text-xs" aria-live="polite">
        {[
          result && !result.ok && "The skills could not be listed. Grant them later, under Grants.",
          result?.ok && total === 0 && "No published skill matches.",
          `${pluralize(chosen.length, "skill")} ticked.`,
          open.length > 0 && `It also gets ${pluralize(open.length, "skill")} that every agent has.`,
          several && "For a skill of a team that you are not in, ask on its page.",
          total > SHOWN && `Search to see beyond the first ${SHOWN}.`,
        ]
          .filter(Boolean)
          .join(" ")}
      </p>
    </fieldset>
  );
}
