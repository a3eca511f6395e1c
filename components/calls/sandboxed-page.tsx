import { type ReactNode, useState } from "react";
import { Switch } from "@/components/ui/switch";

/** Shows a stranger's HTML with no origin, and no way to load anything. `href` is the artifact's download. */
export function SandboxedPage({ name, href }: { name: string; href: string }): ReactNode {
  const [runsScripts, setRunsScripts] = useState(false);
  const sandbox = runsScripts ? "allow-scripts" : "";
  return (
    <>
      <iframe
        key={sandbox}
        title={`Preview of ${name}`}
        sandbox={sandbox}
        src={`${href}/preview`}
        className="scheme-light h-104 w-full rounded-lg border bg-white"
      />
      <Switch
        label="Run its scripts"
        hint="Either way, the page cannot load anything or reach the console."
        checked={runsScripts}
        onCheckedChange={setRunsScripts}
      />
    </>
  );
}
