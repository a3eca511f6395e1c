export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/** These describe the connection or the body's framing, which are the HTTP client's to set. */
export const RESERVED_HEADER =
  /^(host|connection|content-length|transfer-encoding|upgrade|keep-alive|expect)$/i;

const PAGING =
  /^(x-([a-z]+-)?)?(total|total-?(count|pages|items|results|records)|(next|prev|previous)-?(page|cursor|link|token|page-token)|cursor|continuation(-?token)?|has-more|pagination(-.+)?)$/;
const CREDENTIAL =
  /cookie|auth(?!or$)|token|secret|passw|session|credential|signature|jwt|[cx]srf|(api|access|private|subscription)-?key/;
const PAGE_TOKEN = /(next|prev|previous|page|paging|continuation|sync)-?token$/;

/** For a response header, in lower case: without it, a caller would miss a page or what it has just made. */
export function matters(name: string): boolean {
  return name === "link" || name === "location" || name === "content-range" || PAGING.test(name);
}

/** For a response header, in lower case. */
export function mayBeCredential(name: string): boolean {
  return CREDENTIAL.test(name.replace(PAGE_TOKEN, ""));
}
