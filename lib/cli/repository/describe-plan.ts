import { pluralize } from "@/lib/platform/pluralize";
import type { FieldChange, Plan, PlannedChange } from "@/lib/repository/plan/report";

const INDENT = " ".repeat(9);

function describeField({ field, before, after }: FieldChange, isNew: boolean): string {
  if (before === undefined && after === undefined) return field;
  const [from, to] = [before, after].map((value) => JSON.stringify(value) ?? "none");
  return `${field}: ${isNew ? "" : `${from} → `}${to}`;
}

function describeChange(
  { action, kind, name, version, channel, fields, note, conflict }: PlannedChange,
  isForced: boolean,
): string[] {
  const subject = kind === "shared_files" ? name : `${kind} ${name}`;
  const verb = action === "remove" && kind === "skill" ? "archive" : action;
  const details = [
    ...fields.map((field) => describeField(field, action === "create")),
    ...(note ? [note] : []),
    ...(conflict && isForced ? [`Forced: ${conflict.replace(/\. [^.]*--force\.$/, ".")}`] : []),
  ];
  return [
    `${verb.padEnd(7)}  ${subject}${channel ? ` ${version} → ${channel}` : ""}`,
    ...details.map((line) => INDENT + line),
  ];
}

function summarise({ ok, applied, changes, problems }: Plan): string {
  if (!ok) return `${pluralize(problems.length, "problem")}, so nothing was changed.`;
  if (changes.length === 0) return "No changes.";
  return `${pluralize(changes.length, "change")} ${applied ? "applied." : "to apply. Nothing was changed."}`;
}

export function describePlan(plan: Plan, isForced: boolean): string[] {
  return [
    ...plan.changes.flatMap((change) => describeChange(change, isForced)),
    ...plan.warnings.map(({ source, message }) => `warning  ${source}: ${message}`),
    ...plan.problems.map(({ source, message }) => `problem  ${source}: ${message}`),
    summarise(plan),
  ];
}
