import { pluralize } from "@/lib/platform/pluralize";

export function nameSelection(names: string[]): string {
  return names.length === 1 ? (names[0] as string) : pluralize(names.length, "skill");
}
