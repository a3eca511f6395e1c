import { hash } from "node:crypto";
import semver from "semver";
import type { ConnectorServices } from "@/lib/connectors/services";
import type { KindOfName } from "@/lib/formats/folder/read-capabilities";
import { inWords } from "@/lib/platform/message";
import { skillKey } from "@/lib/skills/find-skill";
import { type Candidate, candidateOf } from "./candidate";
import type { FolderRow } from "./folder-record";
import type { Scanned } from "./scan-directory";

function versionOf(candidate: Candidate): string | undefined {
  const reading = candidate.read();
  return reading.ok ? reading.document.version : undefined;
}

/** The higher version wins. In a tie, the folder that already had the skill keeps it, else the first by path. */
function settleRivalry(rivals: Candidate[], rows: Map<string, FolderRow>): void {
  const isIncumbent = ({ path }: Candidate): number => Number(Boolean(rows.get(path)?.version));
  const [winner, ...losers] = rivals.toSorted(
    (a, b) =>
      semver.compare(versionOf(b) ?? "0.0.0", versionOf(a) ?? "0.0.0") || isIncumbent(b) - isIncumbent(a),
  ) as [Candidate, ...Candidate[]];
  const source = (candidate: Candidate): string =>
    `${candidate.path} (${versionOf(candidate) ?? "no version"})`;
  const message = inWords("folder.rivals", {
    winner: source(winner),
    losers: losers.map(source).join(" or "),
  });
  for (const candidate of rivals) {
    candidate.rivalry = { lost: candidate !== winner, message };
    // A folder is looked at again when its rivals change.
    candidate.digest = hash("sha256", candidate.digest + message, "base64url");
  }
}

export function findCandidates(
  { catalogue, connections }: ConnectorServices,
  folders: Scanned[],
  rows: Map<string, FolderRow>,
): Candidate[] {
  const bySkill = new Map<string, Candidate[]>();
  const kindOf: KindOfName = (name) => {
    if (connections.find(name)) return "connections";
    return catalogue.find(name) || bySkill.has(skillKey(name)) ? "skills" : undefined;
  };
  const nameOf = (candidate: Candidate): string | undefined => {
    const row = rows.get(candidate.path);
    if (row?.digest === candidate.digest && row.outcome !== "broken") return row.skill ?? undefined;
    const reading = candidate.read();
    return reading.ok ? reading.document.name : undefined;
  };

  const candidates = folders.map((folder) => candidateOf(folder, kindOf));
  for (const candidate of candidates) {
    const key = skillKey(nameOf(candidate) ?? "");
    if (key) bySkill.set(key, [...(bySkill.get(key) ?? []), candidate]);
  }
  for (const rivals of bySkill.values()) if (rivals.length > 1) settleRivalry(rivals, rows);
  return candidates;
}
