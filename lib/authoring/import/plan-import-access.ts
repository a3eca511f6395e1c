import {
  type AccessPlan,
  firstReading,
  leaveAccess,
  planAccess,
} from "@/lib/authoring/file-access/plan-access";
import type { AccessPast } from "@/lib/authoring/file-access/readings";
import { isFromFolder } from "@/lib/authoring/folder/standing";
import type { ImportEntry } from "@/lib/formats/import/entry";
import { type Arriving, IMPORT_PREFIX, isSameOrigin } from "./find-conflict";
import type { Standing } from "./standing";

type Existing = { standing: Standing; past: AccessPast; replaces: boolean };

/** A namesake from elsewhere has no say over access, unless it `replaces` the skill. */
export function planImportAccess(
  { document: { allowed_agents, allowed_roles }, stamp, looksExported }: ImportEntry,
  { source, equal, base }: Arriving,
  existing: Existing | undefined,
): AccessPlan {
  const file = { source, stamp, allowed_agents, allowed_roles };
  if (!existing) return { reading: firstReading(file), notes: [] };
  const { standing, past, replaces } = existing;
  const { skill, versions } = standing;
  const isStampless = Boolean(looksExported && !stamp);
  const isOwn = versions.some(
    (each, index) =>
      each.digest === stamp?.digest ||
      (each === base && isStampless) ||
      ((index === 0 || each.publishedAt) && (each === equal || isSameOrigin(each.source, source))),
  );
  if (!isOwn && !replaces) return leaveAccess(skill, file);
  const wasCreatedByFile = versions
    .slice(0, 1)
    .some((first) => isFromFolder(first) || first.source.startsWith(IMPORT_PREFIX));
  return planAccess(skill, file, past, {
    isSameFile: isSameOrigin(past.last?.source ?? "", source),
    gaveFirstLists: wasCreatedByFile || (isStampless && base !== undefined),
  });
}
