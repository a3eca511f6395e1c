import type { ReactNode } from "react";
import { callsHref } from "@/components/calls/calls-href";
import { SkillLink } from "@/components/skills/skill-link";
import { useTeams } from "@/components/teams/teams-context";
import { Callout } from "@/components/ui/callout";
import { DefinitionList } from "@/components/ui/definition-list";
import { Link } from "@/components/ui/link";
import { LinkButton } from "@/components/ui/link-button";
import { SidePanel } from "@/components/ui/side-panel";
import { Time } from "@/components/ui/time";
import type { QueuedZombie } from "@/lib/insights/zombies/list-zombies";
import { pluralize } from "@/lib/platform/pluralize";
import { shorten } from "@/lib/platform/shorten";
import { describeLikeness, isAlike } from "./likeness";
import { evidenceOf, REASONS } from "./reasons";
import { NEEDS } from "./zombie-columns";

const PLACES = {
  stable: "",
  staging: ", in its staged version",
  draft: ", in its draft",
  disabled: ", and is disabled",
};

function SkillNotes({ notes }: { notes: { name: string; note: string }[] }): ReactNode {
  if (notes.length === 0) return "None";
  return (
    <ul>
      {notes.map(({ name, note }) => (
        <li key={name + note}>
          <SkillLink name={name} /> <span className="text-muted">{note}</span>
        </li>
      ))}
    </ul>
  );
}

type Props = { zombie: QueuedZombie; days: number; actions: ReactNode; onClose: () => void };

export function ZombiePanel({ zombie, days, actions, onClose }: Props): ReactNode {
  const { name, reason, offers, look_alike, kept, last_called_at } = zombie;
  const { several } = useTeams();
  const offered = `${pluralize(offers.offered, "search", "searches")} and ${pluralize(offers.listed, "tool list")}`;
  const rivals = offers.chosen_instead.map((rival) => ({ ...rival, note: pluralize(rival.times, "time") }));
  const dependants = zombie.dependants.map((each) => ({
    ...each,
    note: NEEDS[each.how] + PLACES[each.where],
  }));
  const lastCall = last_called_at ? (
    <Link href={callsHref({ skill: name, origin: "live" })} className="link">
      <Time value={last_called_at} />
    </Link>
  ) : (
    "Never"
  );
  return (
    <SidePanel
      open
      onOpenChange={onClose}
      className="max-w-xl"
      title={<span className="font-mono">{name}</span>}
      description={shorten(zombie.description, 400)}
      footer={actions}
    >
      <Callout
        title={REASONS[reason].label}
        action={
          <LinkButton size="sm" href={`/skills/${name}`}>
            Open skill
          </LinkButton>
        }
      >
        <span className="wrap-anywhere">{evidenceOf(zombie)}</span> {REASONS[reason].advice}
      </Callout>
      <DefinitionList
        items={[
          ...(several ? [{ term: "Team", value: zombie.team }] : []),
          { term: "Owner", value: zombie.owner || "Nobody" },
          { term: "Last live call", value: lastCall },
          {
            term: kept ? "Kept until" : "Zombie since",
            value: <Time exact value={kept?.until ?? zombie.since} />,
          },
          { term: "Offered in", value: `${offered}, in the last ${pluralize(days, "day")}` },
          { term: "Chosen instead", value: <SkillNotes notes={rivals} /> },
          {
            term: "Look-alike",
            value: (
              <SkillNotes
                notes={isAlike(look_alike) ? [{ ...look_alike, note: describeLikeness(look_alike) }] : []}
              />
            ),
          },
          { term: "Dependants", value: <SkillNotes notes={dependants} /> },
        ]}
      />
    </SidePanel>
  );
}
