import type { ReactNode } from "react";
import { TeamFilter } from "@/components/teams/team-filter";
import { FilterBar } from "@/components/ui/filter-bar";
import { SearchFilter } from "@/components/ui/search-filter";
import { SelectFilter } from "@/components/ui/select-filter";
import { sentenceCase } from "@/components/ui/sentence-case";
import { EFFECTS, SKILL_KINDS } from "@/lib/skills/document";
import type { TagCount } from "@/lib/skills/list-tags";

export const SKILL_FILTERS = ["q", "status", "tag", "kind", "effect", "agent"];

const STATUSES = [
  { value: "published", label: "Published" },
  { value: "unpublished", label: "Not published" },
  { value: "has_draft", label: "Has a draft" },
  { value: "staging", label: "In staging" },
  { value: "disabled", label: "Disabled" },
  { value: "archived", label: "Archived" },
];

export function SkillFilters({ tags, agents }: { tags: TagCount[]; agents: string[] }): ReactNode {
  return (
    <FilterBar clears={SKILL_FILTERS}>
      <SearchFilter label="Search skills" />
      <TeamFilter />
      <SelectFilter label="Status" param="status" allLabel="All but archived" options={STATUSES} />
      <SelectFilter
        label="Tag"
        param="tag"
        allLabel="Any tag"
        options={tags.map(({ tag, skills }) => ({ value: tag, label: `${tag} (${skills})` }))}
      />
      <SelectFilter
        label="Kind"
        param="kind"
        allLabel="Any kind"
        options={SKILL_KINDS.map((value) => ({ value, label: sentenceCase(value) }))}
      />
      <SelectFilter
        label="Effect"
        param="effect"
        allLabel="Any effect"
        options={EFFECTS.map((value) => ({ value, label: sentenceCase(value) }))}
      />
      <SelectFilter
        label="Agent"
        param="agent"
        allLabel="Any agent"
        options={agents.map((value) => ({ value, label: value }))}
      />
    </FilterBar>
  );
}
