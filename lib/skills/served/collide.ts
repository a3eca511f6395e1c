import type { ServeAs } from "@/lib/skills/document";
import { parsedAddress } from "./address";
import { expandTemplate, matchesTemplate, sampleAddress } from "./address-template";

export type Place = Pick<ServeAs, "kind" | "address">;

/** Equal for two that no client could tell apart. */
export function placeKey({ kind, address }: Place): string {
  return `${kind} ${kind === "resource" ? parsedAddress(address) : address}`;
}

function sampleOf({ kind, address }: Place): string {
  return kind === "resource" ? address : sampleAddress(address);
}

/** Whether one is a template that also stands for the other's addresses. */
export function overlap(one: Place, other: Place): boolean {
  const covers = (wide: Place, narrow: Place): boolean =>
    wide.kind === "template" && narrow.kind !== "prompt" && matchesTemplate(wide.address, sampleOf(narrow));
  return covers(one, other) || covers(other, one);
}

/** An address that uses all the room that each expression has. */
function fullestOf(template: string): string {
  return expandTemplate(template, (operator, list) => {
    const names = list.split(",").map((name) => name.trim().replace(/(\*|:\d+)$/, ""));
    if (operator === "?" || operator === "&") return operator + names.map((name) => `${name}=~`).join("&");
    if (operator === ";") return names.map((name) => `;${name}=~`).join("");
    if (operator === "+") return `~${"/~".repeat(20)}?~`;
    if (list.includes("*")) return `${operator}~${"/~".repeat(20)}`;
    return names.map(() => `${operator}~`).join("");
  });
}

/** Whether the first template stands for every address of the second. */
export function spans(wide: Place, narrow: Place): boolean {
  return [sampleOf(narrow), fullestOf(narrow.address)].every((each) => matchesTemplate(wide.address, each));
}
