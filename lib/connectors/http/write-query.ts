import type { Pair } from "./write-fields";

/** Strict servers refuse these in a query, though a URL leaves them bare. */
const UNSAFE = /[[\]{}|^`\\]/g;
/** Escapes of the reserved characters that mean nothing inside a value, and of an escape's own percent sign. */
const NEEDLESS = /%(?:24|2C|2F|3A|3B|3D|3F|40|25(?=[\dA-Fa-f]{2}))/g;

function nameOf(written: string): string {
  return [...new URLSearchParams(written).keys()][0] ?? "";
}

function encode(text: string): string {
  return encodeURIComponent(text.toWellFormed());
}

/** A comma between items is bare, and one inside an item never is, so that a service can tell them apart. */
export function writePair([name, value, allowsReserved]: Pair): string {
  const restore = (escaped: string): string =>
    escaped === "%2C" && typeof value !== "string" ? escaped : decodeURIComponent(escaped);
  const items = [value].flat().map(encode);
  return `${encode(name)}=${items.map((item) => (allowsReserved ? item.replace(NEEDLESS, restore) : item)).join(",")}`;
}

export function writeForm(pairs: Pair[]): string {
  return pairs.map(writePair).join("&").replaceAll("%20", "+");
}

/** `url.searchParams` would write every space as `+`, which some services read as a plus. */
export function addToQuery(url: URL, pairs: Pair[], replaced: string[] = []): void {
  if (pairs.length === 0) return;
  const kept = url.search
    .slice(1)
    .split("&")
    .filter((written) => written !== "" && !replaced.includes(nameOf(written)))
    .map((written) => written.replace(UNSAFE, encodeURIComponent));
  url.search = `?${[...kept, ...pairs.map(writePair)].join("&")}`;
}
