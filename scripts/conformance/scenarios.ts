/** docs/reference/mcp-and-chat.md says why each is left out. All the suite's other scenarios must pass. */
export const LEFT_OUT = {
  server: /logging|sampling|elicitation|subscribe|sse-polling/,
  client: /elicitation|^auth\/(client-credentials-jwt|cross-app-access)/,
};

export type Side = keyof typeof LEFT_OUT;

/** Reads one side's scenarios from what `conformance list` prints. */
export function scenariosIn(listing: string, side: Side): string[] {
  const section = listing.split(/\n\s*\n/).find((part) => part.trim().toLowerCase().startsWith(side)) ?? "";
  const names = [...section.matchAll(/^\s+- (\S+)/gm)].map(([, name = ""]) => name);
  if (names.length === 0) throw new Error(`The suite lists no ${side} scenarios.`);
  return names;
}
