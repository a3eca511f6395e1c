import type { ReactNode } from "react";
import { load } from "@/app/_server/load";
import { readParams, type SearchParams } from "@/app/_server/read-params";
import { isAnotherTeams } from "@/app/(console)/skills/[name]/load-outline";
import { DeprecationSection } from "@/components/releases/deprecation/deprecation-section";
import { Availability } from "@/components/skills/versions/availability";
import { changedFields } from "@/components/skills/versions/changed-fields";
import { CompareVersions } from "@/components/skills/versions/compare-versions";
import { VersionsTable } from "@/components/skills/versions/versions-table";
import { ExportSource } from "@/components/ui/export-source";
import { Pagination } from "@/components/ui/pagination";
import { pageOf } from "@/lib/platform/paging";
import { CALLER_DAYS, getDeprecation } from "@/lib/releases/get-deprecation";
import { getSkill } from "@/lib/skills/get-skill";
import { listVersions } from "@/lib/skills/list-versions";

const PAGE_SIZE = 10;

type Props = { params: Promise<{ name: string }>; searchParams: SearchParams };

export default async function VersionsPage({ params, searchParams }: Props): Promise<ReactNode> {
  if (await isAnotherTeams((await params).name)) return null;
  const { name } = await params;
  const query = await readParams(searchParams);
  const { items } = await load(listVersions, { name });
  const page = Math.max(1, Number.parseInt(query.page ?? "", 10) || 1);

  // Unless the address says otherwise: the newest version, against the one before it.
  const numbers = items.map(({ version }) => version);
  const position = Math.max(0, numbers.indexOf(query.to ?? ""));
  const from = numbers.find((version) => version === query.from) ?? numbers[position + 1];
  const after = await load(getSkill, { name, version: numbers[position] });
  const before = from ? await load(getSkill, { name, version: from }) : undefined;
  const { allowed_agents: _agents, allowed_roles: _roles, ...definition } = after.document;
  const changes = changedFields(before?.document, before ? after.document : definition);
  const deprecation = await load(getDeprecation, { name });

  return (
    <>
      <div className="flex flex-col gap-3">
        <ExportSource list={`/skills/${definition.name}/versions`}>
          <VersionsTable
            name={definition.name}
            versions={pageOf(items, { page, limit: PAGE_SIZE })}
            compared={definition.version}
            stable={after.channels.stable}
          />
        </ExportSource>
        {(items.length > PAGE_SIZE || page > 1) && (
          <Pagination page={page} pageSize={PAGE_SIZE} total={items.length} />
        )}
      </div>
      <CompareVersions versions={items} from={from} to={definition.version} changes={changes} />
      <DeprecationSection
        {...deprecation}
        name={definition.name}
        isPublished={after.channels.stable !== null}
        days={CALLER_DAYS}
      />
      <Availability name={definition.name} state={after.state} isMerged={deprecation.redirect?.merged} />
    </>
  );
}
