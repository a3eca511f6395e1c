type Pair = [name: string, value: string];

/** Strict servers refuse these in a query, though a URL leaves them bare. */
const UNSAFE = /[[\]{}|^`\\]/g;

function nameOf(written: string): string {
  return [...new URLSearchParams(written).keys()][0] ?? "";
}

/** `url.searchParams` would write every space as `+`, which some services read as a plus. */
export function addToQuery(url: URL, pairs: Pair[], replaced: string[] = []): void {
  if (pairs.length === 0) return;
  const kept = url.search
    .slice(1)
    .split("&")
    .filter((written) => written !== "" && !replaced.includes(nameOf(written)))
    .map((written) => written.replace(UNSAFE, encodeURIComponent));
  const added = pairs.map((pair) => pair.map((text) => encodeURIComponent(text.toWellFormed())).join("="));
  url.search = `?${[...kept, ...added].join("&")}`;
}
