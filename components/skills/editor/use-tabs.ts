import { useEffect, useState } from "react";
import { useUrlTab } from "@/components/ui/url-tabs";
import { isWithin } from "./problem-at";
import { TAB_IDS, type TabId, tabFor } from "./tabs";

const CONTROLS = ":is(input, textarea, select, [contenteditable]):not(:disabled)";

export type EditorTabs = { tab: TabId; open: (tab: TabId) => void; goTo: (path: string) => void };

function focusField(tab: TabId, path: string): void {
  const panel = document.querySelector(`[data-tab="${tab}"]`);
  const marked = [...(panel?.querySelectorAll<HTMLElement>("[data-path]") ?? [])];
  const place = marked.findLast(({ dataset }) => isWithin(path, dataset.path ?? "")) ?? panel;
  const control =
    place?.querySelector<HTMLElement>(`${CONTROLS}[aria-invalid=true]`) ??
    place?.querySelector<HTMLElement>(CONTROLS);
  control?.focus({ preventScroll: true });
  (control ?? place)?.scrollIntoView({ block: "center" });
}

export function useTabs(): EditorTabs {
  const [tab, setTab] = useUrlTab(TAB_IDS);
  const [wanted, setWanted] = useState<string>();
  const open = (id: TabId): void => setTab(id === TAB_IDS[0] ? null : id);

  useEffect(() => {
    if (wanted === undefined || tabFor(wanted) !== tab) return;
    // A dialog that is closing hands the focus back first.
    const timer = setTimeout(() => {
      focusField(tab, wanted);
      setWanted(undefined);
    }, 50);
    return () => clearTimeout(timer);
  }, [wanted, tab]);

  function goTo(path: string): void {
    open(tabFor(path));
    setWanted(path);
  }

  return { tab, open, goTo };
}
