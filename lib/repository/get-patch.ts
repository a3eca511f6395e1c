import { posix } from "node:path";
import { omitBy } from "es-toolkit/object";
import { z } from "zod";
import type { Actor } from "@/lib/access/actor";
import { demand, verb } from "@/lib/access/verb";
import { secretHider } from "@/lib/authoring/export/hide-secrets";
import type { FolderFiles } from "@/lib/formats/folder/read-contents";
import { readSkillFolder } from "@/lib/formats/folder/read-skill-folder";
import { type JsonObject, sameJson } from "@/lib/platform/json";
import { Refusal } from "@/lib/platform/refusal";
import { nameSchema } from "@/lib/platform/text";
import type { RuntimeServices } from "@/lib/runtime/services";
import type { SkillDocument } from "@/lib/skills/document";
import { requireSkill } from "@/lib/skills/find-skill";
import { storedDefinition } from "@/lib/skills/read-document";
import { SETTINGS_KINDS } from "./kinds/all";
import { type SettingsKind, THING_KINDS } from "./kinds/kind";
import { appliedFiles, type KnownVersions, keyOf, type Managed, managedOf, withRepository } from "./managed";
import { editSkillFolder } from "./patch/edit-skill-folder";
import { writePatch } from "./patch/write-patch";
import { settingsWriter } from "./settings-writer";
import { editedChannel, storedSkill } from "./skill-standing";
import { whyNotRead } from "./why-not-read";

/** An apply works these out, unless the files have them. */
const DERIVED = ["shared_files", "python_lock"];

export const patchSchema = z.object({
  filename: z.string(),
  patch: z.string().describe("For `git apply`, on the files that were last applied."),
});

async function editedSkill(
  services: RuntimeServices,
  { key, path, baseline }: Managed,
  applied: FolderFiles,
): Promise<FolderFiles> {
  // A function's files are made up by the reader, and are not in the repository.
  if (path.includes(".py:"))
    throw new Refusal(409, "repository.function_patch", { path: path.split(":")[0] });
  const { db, connections, catalogue } = services;
  const skill = await requireSkill(db, key);
  const known = baseline.versions as KnownVersions;
  const channel = editedChannel(skill, known);
  const definitionAt = async (id: string): Promise<JsonObject> =>
    storedDefinition(await db.skillVersion.findUniqueOrThrow({ where: { id } })) as JsonObject;
  const base = await definitionAt(known.applied);
  const edited = await definitionAt((channel && skill[`${channel}Id`]) ?? known.applied);

  const files = new Map([...applied].map(([file, bytes]) => [file.slice(path.length + 1), bytes]));
  const options = {
    folderName: posix.basename(path),
    kindOf: (name: string): "connections" | "skills" | undefined =>
      connections.find(name) ? "connections" : catalogue.find(name) && "skills",
  };
  const read = readSkillFolder(files, options);
  const written = (read.ok ? read.document : {}) as JsonObject;
  const untouched = DERIVED.filter((field) => sameJson(base[field], edited[field])).map((field) => [
    field,
    written[field],
  ]);
  const { state, team, shared_with, ...own } = storedSkill(skill).fields;
  const whole = {
    ...secretHider(connections)(edited),
    ...Object.fromEntries(untouched),
    ...own,
    name: skill.name,
    version: written.version,
  };
  const document = omitBy(whole, (value) => value === undefined) as SkillDocument;
  const staysUnpublished =
    read.ok && read.state === "unpublished" && !skill.stableId ? "unpublished" : undefined;
  const ownership = { team: baseline.unsaid.includes("team") ? undefined : team, shared_with };
  const after = editSkillFolder(
    files,
    { document, state: state === "active" ? staysUnpublished : state, ownership },
    options,
  );
  return new Map([...after].map(([file, bytes]) => [`${path}/${file}`, bytes]));
}

async function editedSettings(
  services: RuntimeServices,
  actor: Actor,
  kind: SettingsKind,
  managed: Managed,
): Promise<FolderFiles> {
  const all = await kind.all(services);
  if (!all.has(managed.key)) return new Map();
  if (all.get(managed.key)?.isUnreadable) throw new Refusal(409, "repository.files_lost");
  const { path, bytes } = await settingsWriter(services, actor, kind, all).write(managed.key, managed);
  return new Map([[path, bytes]]);
}

/** What was edited on the server since the last apply, as a change to the repository's files. */
export const getPatch = verb({
  access: "library:read",
  scope: {
    skill: ({ kind, name }) => (kind === "skill" ? name : undefined),
    agent: ({ kind, name }) => (kind === "agent" ? name : undefined),
  },
  input: z.object({ kind: z.enum(THING_KINDS), name: nameSchema }),
  run: async (services: RuntimeServices, actor, { kind, name }): Promise<z.output<typeof patchSchema>> => {
    // Such a file may spell out values that the console hides.
    if (kind === "connection" || kind === "alert") demand(actor, SETTINGS_KINDS[kind].manages);
    const where = { kind, key: keyOf(kind, name), isPruned: false };
    const row = await services.db.managedThing.findFirst({ where, ...withRepository });
    if (!row) throw new Refusal(404, "repository.not_managed", { kind, name });
    const managed = managedOf(row);
    const unread = whyNotRead(actor, kind, name, managed.baseline.team);
    if (unread) throw new Refusal(403, unread);
    const before = await appliedFiles(services, managed);
    if (!before) throw new Refusal(409, "repository.files_lost");
    const after =
      kind === "skill"
        ? await editedSkill(services, managed, before)
        : await editedSettings(services, actor, SETTINGS_KINDS[kind], managed);
    const patch = writePatch(managed.prefix, before, after);
    if (!patch) throw new Refusal(409, "repository.no_edit");
    return { filename: `${name}.patch`, patch: secretHider(services.connections)(patch) };
  },
});
