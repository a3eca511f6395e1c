import type { ServeAs } from "@/lib/skills/document";
import { parsedAddress } from "./address";
import { expandTemplate, matchesTemplate } from "./address-template";

export type Place = Pick<ServeAs, "kind" | "address">;

/** Equal for two that no client could tell apart. */
export function placeKey({ kind, address }: Place): string {
  return `${kind} ${kind === "resource" ? parsedAddress(address) : address}`;
}

function sampleOf({ kind, address }: Place): string {
  if (kind === "resource") return address;
  return expandTemplate(address, (operator) =>
    /[#;?&]/.test(operator) ? "" : `${operator.replace("+", "")}~`,
  );
}

/** Whether one is a template that also stands for the other's addresses. */
export function overlap(one: Place, other: Place): boolean {
  const covers = (wide: Place, narrow: Place): boolean =>
    wide.kind === "template" && narrow.kind !== "prompt" && matchesTemplate(wide.address, sampleOf(narrow));
  return covers(one, other) || covers(other, one);
}
