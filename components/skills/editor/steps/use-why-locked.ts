import { useWhyNot } from "@/components/ui/viewer";

/** What a disabled button says while the editor is read-only. */
export function useWhyLocked(readOnly: boolean): string | undefined {
  const reason = useWhyNot("skills:edit");
  return readOnly ? (reason ?? "This version cannot be edited.") : undefined;
}
