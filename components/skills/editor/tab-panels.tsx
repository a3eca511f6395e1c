import { Tabs } from "radix-ui";
import { type ReactNode, useState } from "react";
import type { TabId } from "./tabs";

/** A section is drawn when first opened and then kept, so that text that is half typed survives a change of tab. */
export function TabPanels({ tab, sections }: { tab: TabId; sections: Record<TabId, ReactNode> }): ReactNode {
  const [visited, setVisited] = useState([tab]);
  if (!visited.includes(tab)) setVisited([...visited, tab]);
  return visited.map((id) => (
    <Tabs.Content
      key={id}
      forceMount
      value={id}
      data-tab={id}
      tabIndex={-1}
      className="flex flex-col gap-4 outline-none data-[state=inactive]:hidden"
    >
      {sections[id]}
    </Tabs.Content>
  ));
}
