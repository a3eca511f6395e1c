export const VERDICTS = ["rejected", "rolled_back"] as const;

export type Verdict = (typeof VERDICTS)[number];

export function describeVerdict(verdict: Verdict): string {
  return verdict.replace("_", " ");
}

type Standing = { verdict: Verdict | null; outdated: boolean; channels: string[] };

/** What to say of a version wherever it is listed. Nearly every past draft is outdated, so that goes unsaid. */
export function versionLabels({ verdict, outdated, channels }: Standing): string[] {
  return [
    ...(verdict ? [describeVerdict(verdict)] : []),
    ...(outdated && channels.length > 0 ? ["outdated"] : []),
  ];
}
