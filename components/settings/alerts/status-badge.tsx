import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { DeliveryStatus } from "@/lib/alerts/alert-types";
import { STATUS_LOOKS } from "./alert-labels";

export function StatusBadge({ status }: { status: DeliveryStatus }): ReactNode {
  const { label, tone } = STATUS_LOOKS[status];
  return (
    <Badge dot tone={tone} className="max-w-none">
      {label}
    </Badge>
  );
}
