import { formatNumber } from "@/components/ui/format";
import type { Added } from "@/lib/evaluations/cases/case-store";
import { pluralize } from "@/lib/platform/pluralize";

export function describeAdded({ added, changed, unchanged }: Added): string {
  return [
    added > 0 && `Added ${pluralize(added, "case")}.`,
    changed > 0 && `Corrected ${pluralize(changed, "case")}.`,
    unchanged > 0 && `${formatNumber(unchanged)} ${unchanged === 1 ? "was" : "were"} there already.`,
  ]
    .filter(Boolean)
    .join(" ");
}
