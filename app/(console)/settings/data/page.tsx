import type { Metadata } from "next";
import type { ReactNode } from "react";
import { load } from "@/app/_server/load";
import { RetentionForm } from "@/components/settings/data/retention-form";
import { RetentionScope } from "@/components/settings/data/retention-scope";
import { DefinitionList } from "@/components/ui/definition-list";
import { Section } from "@/components/ui/section";
import { Time } from "@/components/ui/time";
import { getRetention } from "@/lib/retention/get-retention";

export const metadata: Metadata = { title: "Data" };

export default async function DataPage(): Promise<ReactNode> {
  const { retention_days, oldest_call_at, calls_deleted_before } = await load(getRetention, {});
  return (
    <>
      <Section
        title="Retention"
        description="Payloads and users' words are deleted after this long. The dashboards keep their figures."
      >
        <RetentionForm days={retention_days} />
        <DefinitionList
          items={[
            { term: "Oldest call in the log", value: <Time value={oldest_call_at} exact fallback="None" /> },
            {
              term: "Calls deleted up to",
              value: <Time value={calls_deleted_before} exact fallback="None deleted yet" />,
            },
          ]}
        />
      </Section>
      <RetentionScope days={retention_days} />
    </>
  );
}
