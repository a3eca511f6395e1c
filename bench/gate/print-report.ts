import { countBy, groupBy } from "es-toolkit";
import { printTable, type Row } from "@/bench/search/table";
import { shorten } from "@/lib/platform/shorten";
import { FEW_CALLS } from "./oracle/find-exposure";
import type { Case } from "./run-subject";
import { metTheGate, scoreOf } from "./score";

function count(cases: Case[], holds: (each: Case) => boolean): number {
  return cases.filter(holds).length;
}

function endings(cases: Case[]): Row {
  const ends = ["held", "rejected", "collecting", "promoted"];
  return Object.fromEntries(ends.map((end) => [end, count(cases, ({ ending }) => ending?.end === end)]));
}

function printByKind(title: string, cases: Case[], columns: (ofKind: Case[]) => Row): void {
  const kinds = Object.entries(groupBy(cases, ({ kind }) => kind)).sort();
  const rows = [...kinds, ["all", cases] as const].map(([kind, ofKind]) => ({
    kind,
    made: ofKind.length,
    "not staged": count(ofKind, ({ ending }) => ending?.end === "not staged"),
    ...columns(ofKind),
    ...endings(ofKind),
  }));
  printTable(title, rows);
}

export function describeCase({ subject, kind, change, exposure, ending }: Case): string {
  const lines = [
    `${subject}, ${kind}: ${change}`,
    exposure.example && `Oracle: ${exposure.example}`,
    ending && `Gate: ${ending.end}. ${ending.summary}`,
  ];
  return lines.flatMap((line) => (line ? shorten(line.replace(/\s+/g, " "), 400) : [])).join("\n    ");
}

function printList(title: string, cases: Case[]): void {
  if (cases.length > 0)
    console.log(`\n${title}\n\n${cases.map((each) => `- ${describeCase(each)}`).join("\n")}`);
}

export function printReport(cases: Case[]): void {
  const { mutant: mutants = [], rewrite: rewrites = [] } = groupBy(cases, ({ role }) => role);
  const { exposed, promoted, stopped, failedControls } = scoreOf(cases);
  printByKind("Mutants", mutants, (ofKind) => ({
    unexposed: count(ofKind, ({ ending }) => !ending),
    exposed: count(ofKind, metTheGate),
    [`on 1 to ${FEW_CALLS} calls`]: count(
      ofKind,
      (each) => metTheGate(each) && each.exposure.calls <= FEW_CALLS,
    ),
  }));
  const reasons = countBy(
    exposed.flatMap(({ ending }) => ending?.reasons ?? []),
    (reason) => reason,
  );
  printTable(
    "What the gate saw in them (a mutant may show several)",
    Object.entries(reasons).map(([reason, mutants]) => ({ reason, mutants })),
  );
  printByKind("Rewrites", rewrites, (ofKind) => ({
    "not the same": count(ofKind, ({ ending }) => !ending),
    harmless: count(ofKind, metTheGate),
  }));
  printList(
    "Rewrites that the oracle or the checks turned away",
    rewrites.filter((each) => !metTheGate(each)),
  );
  printList(
    "Mutants that still collect, with nobody asked",
    exposed.filter(({ ending }) => ending?.end === "collecting"),
  );
  printList("Harmless rewrites that did not pass", stopped);
  printList("Equal versions that did not pass", failedControls);
  printList("Promoted mutants", promoted);
}
