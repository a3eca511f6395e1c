import type { ReactNode } from "react";
import { currentUser } from "@/app/_server/current-actor";
import { load } from "@/app/_server/load";
import { SampleProvider } from "@/components/overview/sample/sample-context";
import { Shell } from "@/components/shell/shell";
import { ViewerProvider } from "@/components/ui/viewer";
import { getSample } from "@/lib/sample/get-sample";

export default async function ConsoleLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { name, email, role } = await currentUser();
  return (
    <ViewerProvider viewer={{ name, email, role }}>
      <SampleProvider sample={await load(getSample, {})}>
        <Shell>{children}</Shell>
      </SampleProvider>
    </ViewerProvider>
  );
}
