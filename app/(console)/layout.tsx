import { mapValues } from "es-toolkit";
import type { ReactNode } from "react";
import { currentUser } from "@/app/_server/current-actor";
import { load } from "@/app/_server/load";
import { SampleProvider } from "@/components/overview/sample/sample-context";
import { Shell } from "@/components/shell/shell";
import { ViewerProvider } from "@/components/ui/viewer";
import { PERMISSIONS } from "@/lib/access/permissions";
import { whyNot } from "@/lib/access/why-not";
import { getSample } from "@/lib/sample/get-sample";

export default async function ConsoleLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { name, email, role } = await currentUser();
  // Worded here, so that the catalogue stays out of what every page loads.
  const refusals = mapValues(PERMISSIONS, (_, permission) => whyNot(role, permission)?.message);
  return (
    <ViewerProvider viewer={{ name, email, role, refusals }}>
      <SampleProvider sample={await load(getSample, {})}>
        <Shell>{children}</Shell>
      </SampleProvider>
    </ViewerProvider>
  );
}
