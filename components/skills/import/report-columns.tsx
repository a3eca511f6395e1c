import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { ChannelBadge, EffectBadge } from "@/components/skills/skill-badges";
import { Badge, type BadgeTone } from "@/components/ui/badge";
import { Checkbox } from "@/components/ui/checkbox";
import type { Column } from "@/components/ui/data-table";
import { Link } from "@/components/ui/link";
import { LinkButton } from "@/components/ui/link-button";
import { sentenceCase } from "@/components/ui/sentence-case";
import { describeAccessChange } from "@/lib/authoring/file-access/access-change";
import { shorten } from "@/lib/platform/shorten";
import { isPickable, isPicked, type Outcome, type Picks, type Row, withPicks } from "./report-rows";
import { ScriptsChoice, type Switching } from "./scripts-choice";

export type Picking = { picks: Picks; onChange: (picks: Picks) => void; scripts: Switching };

const TONES: Record<Outcome, BadgeTone> = {
  new: "success",
  changed: "accent",
  unchanged: "neutral",
  conflict: "warning",
  unreadable: "danger",
};

function Outcomes({ outcome, skill }: Row): ReactNode {
  return (
    <>
      <Badge tone={TONES[outcome]}>{sentenceCase(outcome)}</Badge>
      {skill?.channel && <ChannelBadge channel={skill.channel} version={skill.version} />}
      {skill?.state && <Badge>{sentenceCase(skill.state)}</Badge>}
    </>
  );
}

function SkillCell({ row, picking }: { row: Row; picking: Picking | undefined }): ReactNode {
  const isSaved = !picking;
  const { skill, source, outcome, why, warnings } = row;
  // From a preview, a skill opens beside it: leaving would lose the files.
  const opens = skill && (isSaved || outcome === "changed" || outcome === "unchanged");
  return (
    <div className="wrap-anywhere flex flex-col gap-0.5">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        {opens ? (
          <Link
            href={`/skills/${skill.name}`}
            target={isSaved ? undefined : "_blank"}
            className="link font-medium font-mono"
          >
            {skill.name}
          </Link>
        ) : (
          <span className="font-medium font-mono">{skill?.name ?? source}</span>
        )}
        <span className="flex flex-wrap gap-1 sm:hidden">
          <Outcomes {...row} />
        </span>
        {skill?.needs_executor && <Badge tone="warning">Needs an executor</Badge>}
      </div>
      {skill && (
        <>
          <p className="font-mono text-muted text-xs">
            {skill.operation ? `${skill.operation.method.toUpperCase()} ${skill.operation.path}` : source}
          </p>
          <p className="line-clamp-2 text-muted">{shorten(skill.description, 300)}</p>
          {skill.allowed_agents?.length ? (
            <p className="text-muted text-xs">
              Granted to {skill.allowed_agents.includes("*") ? "all agents" : skill.allowed_agents.join(", ")}
              {skill.effect !== "read" && skill.approval === "none" && ", with no approval"}
            </p>
          ) : null}
          {skill.access && <p className="font-medium text-xs">{describeAccessChange(skill.access)}</p>}
          <ScriptsChoice skill={skill} switching={picking?.scripts} />
        </>
      )}
      {why && <p className={outcome === "unreadable" ? "text-danger" : "text-xs"}>{why}</p>}
      {[...new Set(warnings)].map((warning) => (
        <p key={warning} className="flex gap-1.5 text-xs">
          <TriangleAlert role="img" aria-label="Warning" className="mt-0.5 size-3.5 text-warning" />
          {warning}
        </p>
      ))}
    </div>
  );
}

function pickColumn({ picks, onChange }: Picking): Column<Row> {
  return {
    id: "pick",
    header: "Import",
    hideHeader: true,
    className: "w-8 pr-0 align-top",
    cell: (row) =>
      isPickable(row) && (
        <Checkbox
          label={`Import ${row.skill.name}`}
          hideLabel
          checked={isPicked(picks, row.skill)}
          onCheckedChange={(on) => onChange(withPicks(picks, [row.skill], on))}
        />
      ),
  };
}

const TRY_COLUMN: Column<Row> = {
  id: "try",
  header: "Try",
  hideHeader: true,
  align: "right",
  cell: (row) =>
    isPickable(row) &&
    !row.skill.needs_executor && (
      <LinkButton
        size="sm"
        aria-label={`Try ${row.skill.name}`}
        href={`/skills/${row.skill.name}/try?${new URLSearchParams({ version: row.skill.version })}`}
      >
        Try
      </LinkButton>
    ),
};

/** A preview's rows can be picked. Without `picking`, they have been saved, and lead to their skills. */
export function reportColumns(picking: Picking | undefined): Column<Row>[] {
  const columns: Column<Row>[] = [
    {
      id: "skill",
      header: "Skill",
      className: "w-full",
      cell: (row) => <SkillCell row={row} picking={picking} />,
      csv: {
        Skill: ({ skill }) => skill?.name,
        Source: ({ source }) => source,
        Why: ({ why }) => why,
        Access: ({ skill }) => skill?.access && describeAccessChange(skill.access),
        Warnings: ({ warnings }) => warnings.join("\n"),
      },
    },
    {
      id: "effect",
      header: "Effect",
      hideBelow: "sm",
      cell: ({ skill }) => skill && <EffectBadge effect={skill.effect} />,
      csv: ({ skill }) => skill?.effect,
    },
    {
      id: "outcome",
      header: "Outcome",
      hideBelow: "sm",
      cell: (row) => (
        <div className="flex w-max flex-col items-start gap-1">
          <Outcomes {...row} />
        </div>
      ),
      csv: { Outcome: ({ outcome }) => outcome, Channel: ({ skill }) => skill?.channel },
    },
  ];
  return picking ? [pickColumn(picking), ...columns] : [...columns, TRY_COLUMN];
}
