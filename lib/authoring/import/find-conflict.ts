import { sameJson } from "@/lib/platform/json";
import { inWords } from "@/lib/platform/message";
import type { SkillDefinition } from "@/lib/skills/document";
import { isOutdated, isWaiting, lineageAfter, type Version, whyBehind } from "@/lib/skills/lineage/lineage";
import { describeVerdict } from "@/lib/skills/lineage/verdict";
import { needsExecutor } from "@/lib/skills/needs-executor";
import { connectionNames, runKind } from "@/lib/skills/steps/actions";
import { currentVersions, type Standing } from "./standing";

export const IMPORT_PREFIX = "import:";

export type Conflict = {
  why: string;
  /** Someone's work is at stake, so asking for a channel is not enough to replace it. */
  needsOverwrite: boolean;
  /** Whether the draft came from somewhere else. */
  holdsDraft: boolean;
};

export type Arriving = {
  definition: SkillDefinition;
  /** What its version would record. */
  source: string;
  /** The stored version that it equals. */
  equal: Version | undefined;
  /** The stored version that it was exported from. */
  base: Version | undefined;
};

const MANIFEST = /(^|[:/])skill\.(md|json)$/i;

const folderOf = (source: string): string =>
  `/${source.slice(IMPORT_PREFIX.length)}`.replace(/\/skill\.(md|json)$/i, "");

/** A skill may be sent by itself one day, and in the folder around it the next. */
export function isSameOrigin(a: string, b: string): boolean {
  if (!a.startsWith(IMPORT_PREFIX) || !b.startsWith(IMPORT_PREFIX)) return a === b;
  if (MANIFEST.test(a) !== MANIFEST.test(b)) return false;
  return folderOf(a).endsWith(folderOf(b)) || folderOf(b).endsWith(folderOf(a));
}

function whyHeld(
  standing: Standing,
  { definition, source, equal, base }: Arriving,
  stable?: SkillDefinition,
): string | undefined {
  const { skill, versions } = standing;
  const isImported = (version: Version): boolean =>
    version.source.startsWith(IMPORT_PREFIX) || version.source === source;
  const known = base ?? versions.find(isImported);
  const edit = currentVersions(standing).findLast(
    (version) => known && version.id > known.id && !isImported(version) && version !== equal,
  );
  if (edit)
    return inWords("import.edited_since", {
      createdBy: edit.createdBy,
      isExport: Boolean(base),
      version: edit.version,
    });
  if (stable && needsExecutor(definition) && runKind(stable) !== "instructions")
    return inWords("import.would_not_run", { version: skill.stable?.version });
  if (equal?.publishedAt && skill.stableId && equal.id > skill.stableId)
    return inWords("import.rolled_back", { from: equal.version, to: skill.stable?.version });
  const outdated = [base, equal].find(
    (each) => each && isWaiting(standing, each) && isOutdated(standing, each),
  );
  if (outdated) return whyBehind(standing, lineageAfter(standing, outdated), outdated.version);
  if (base?.verdict && skill.stableId && base.id > skill.stableId)
    return inWords("import.from_refused_version", {
      version: base.version,
      verdict: describeVerdict(base.verdict),
    });
  return undefined;
}

/** Undefined when the skill holds nothing but what earlier imports of the same file brought. */
export function findConflict(
  standing: Standing,
  arriving: Arriving,
  stable?: SkillDefinition,
): Conflict | undefined {
  const { definition, source, equal, base } = arriving;
  // Two APIs' documents are often both named openapi.yaml.
  const isOtherService =
    stable !== undefined &&
    !MANIFEST.test(source) &&
    !source.endsWith(".py") &&
    !sameJson(connectionNames(stable), connectionNames(definition));
  const others = currentVersions(standing).filter(
    (version) =>
      version !== equal && version !== base && (isOtherService || !isSameOrigin(version.source, source)),
  );
  const { draftId, stableId } = standing.skill;
  const holdsDraft = draftId !== stableId && others.some(({ id }) => id === draftId);
  const held = whyHeld(standing, arriving, stable);
  if (held) return { why: held, needsOverwrite: true, holdsDraft };
  const other = others.at(-1);
  if (!other) return undefined;
  const isImported = other.source.startsWith(IMPORT_PREFIX);
  return {
    why: inWords("import.name_taken", {
      version: other.version,
      isImported,
      from: isImported ? other.source.slice(IMPORT_PREFIX.length) : other.createdBy,
    }),
    needsOverwrite: false,
    holdsDraft,
  };
}
