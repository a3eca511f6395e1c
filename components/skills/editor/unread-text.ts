import { createContext, use, useEffect, useId } from "react";
import type { FieldProblem } from "@/lib/platform/refusal";

export const UnreadText = createContext<(id: string, problem?: FieldProblem) => void>(() => undefined);

/** For a control whose text cannot go into the draft yet. While there is a message, the editor will not save. */
export function useUnreadText(path: string, message: string | undefined): void {
  const report = use(UnreadText);
  const id = useId();
  useEffect(() => {
    if (!message) return;
    report(id, { path, code: "console.field", message });
    return () => report(id);
  }, [report, id, path, message]);
}
