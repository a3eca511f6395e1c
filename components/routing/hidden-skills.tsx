import { EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "@/components/ui/link";
import { LinkButton } from "@/components/ui/link-button";
import { Section } from "@/components/ui/section";
import type { ExplainedRequest } from "@/lib/routing/explain-request";
import { RankedSkill } from "./ranked-skill";

type Hidden = ExplainedRequest["hidden"][number];

function why({ reason, roles, through }: Hidden, agent: string): string {
  if (reason === "not_granted") return `Not granted to ${agent}.`;
  return `${through ? `Calls ${through}, which needs` : "Needs"} a user with the role ${roles.join(" or ")}.`;
}

export function HiddenSkills({ agent, hidden }: { agent: string; hidden: Hidden[] }): ReactNode {
  return (
    <Section
      flush
      id="hidden"
      title="Hidden by access"
      description={
        <>
          {hidden.length > 0
            ? "Where these would rank among all published skills."
            : "Access hides none of the best matches."}{" "}
          Drafts and disabled skills are never searched:{" "}
          <Link className="link underline" href={`/agents/${agent}?show=hidden`}>
            see all that is hidden
          </Link>
          .
        </>
      }
    >
      {hidden.length > 0 && (
        <ol aria-label="Hidden by access" className="divide-y">
          {hidden.map((skill) => (
            <RankedSkill
              key={skill.name}
              rank={skill.rank}
              skill={skill}
              action={
                <LinkButton size="sm" href={`/skills/${skill.through ?? skill.name}?tab=access`}>
                  Open its access
                </LinkButton>
              }
            >
              <p className="wrap-anywhere mt-1.5 flex items-center gap-1.5 text-warning text-xs">
                <EyeOff className="size-3.5" />
                {why(skill, agent)}
              </p>
            </RankedSkill>
          ))}
        </ol>
      )}
    </Section>
  );
}
