import type { ReactNode } from "react";
import { HEALTH_TABS } from "@/components/shell/navigation";
import { PageHeader } from "@/components/ui/page-header";
import { RouteTabs } from "@/components/ui/route-tabs";

export default function HealthLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <div className="flex flex-col gap-3">
        <PageHeader
          title="Health"
          description="What the library could lose, what it lacks, and what to fix."
        />
        <RouteTabs label="Health" tabs={HEALTH_TABS} />
      </div>
      {children}
    </>
  );
}
