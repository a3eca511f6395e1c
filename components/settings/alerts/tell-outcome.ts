import { toast } from "sonner";
import type { Delivery } from "@/lib/alerts/deliveries/delivery";

export function tellOutcome({ status, destination, log }: Delivery): void {
  const description = log.at(-1)?.note;
  if (status === "delivered") toast.success(`Delivered to ${destination}`, { description });
  else toast.error(`Not delivered to ${destination}`, { description });
}
