import { hash } from "node:crypto";
import { pick } from "es-toolkit/object";
import { can } from "@/lib/access/permissions";
import { teamForNew } from "@/lib/access/teams/membership";
import { demand } from "@/lib/access/verb";
import { type Message, say, sayAt } from "@/lib/platform/message";
import { invalidInput, isRefusal } from "@/lib/platform/refusal";
import { type SettingsFile, variablesOf } from "@/lib/repository/files/read-settings";
import { fill } from "@/lib/repository/files/variables";
import type { Stored } from "@/lib/repository/kinds/kind";
import {
  type Baseline,
  baselineOf,
  comparable,
  digestFiles,
  editedFields,
  secretField,
} from "@/lib/repository/managed";
import { settingsWriter } from "@/lib/repository/settings-writer";
import { whyNotRead } from "@/lib/repository/why-not-read";
import { differingFields, fieldChanges } from "./field-changes";
import { heldElsewhere, noting, type Planning, passesOver, type Step, stopAt } from "./planning";
import type { PlanRequest } from "./request";
import type { World } from "./world";

/** Empty counts as unset, since that is how a CI system gives a secret that it lacks. */
function valueIn({ variables }: PlanRequest, name: string): string {
  return (Object.hasOwn(variables, name) && variables[name]) || "";
}

/** The thing as its file and the variables have it. A secret whose variable is not set stays as it is stored. */
async function withSecrets(
  { request, warnings }: Planning,
  file: SettingsFile,
  stored?: Stored,
): Promise<Stored> {
  const lookUp = (name: string): string => valueIn(request, name);
  const secrets = new Map<string, string>();
  const unset = new Map<string, string[]>();
  for (const [path, { text, variables }] of file.secrets) {
    const lacking = variables.filter((name) => !lookUp(name));
    if (lacking.length > 0) unset.set(path, lacking);
    else secrets.set(path, fill(text, lookUp));
  }
  const askFor = (path: string): ReturnType<typeof sayAt> =>
    sayAt(path, "repository.variable_unset", { variables: unset.get(path) });
  const needed = [...unset.keys()].filter((path) => !stored?.secrets.has(path));
  if (needed.length > 0) throw invalidInput(needed.map(askFor));
  const given = { fields: file.fields, secrets };
  const settled = await file.kind.settle?.(given, stored).catch((error: unknown) => {
    const moved = isRefusal(error) ? error.errors.filter(({ path }) => unset.has(path)) : [];
    throw moved.length > 0
      ? invalidInput(moved.flatMap((problem) => [problem, { ...askFor(problem.path), path: "" }]))
      : error;
  });
  const variables = [...unset.values()].flat();
  if (variables.length > 0)
    warnings.push({
      source: file.path,
      ...say("repository.secret_kept", { variables, count: variables.length }),
    });
  return settled ?? given;
}

/** To compare secrets for someone who may not set them would tell them whether a guess is right. */
function withoutSecrets({ request, warnings }: Planning, file: SettingsFile, stored?: Stored): Stored {
  if (variablesOf(file).some((name) => Object.hasOwn(request.variables, name)))
    warnings.push({ source: file.path, ...say("repository.secret_not_compared") });
  return { fields: file.fields, secrets: stored?.secrets ?? new Map() };
}

async function findConflict(
  planning: Planning,
  file: SettingsFile,
  differing: string[],
): Promise<Message | undefined> {
  const { services, actor, world, request } = planning;
  const { kind, name, path } = file;
  const stored = world[kind.name].get(name);
  const managed = world.managed.get(`${kind.name}/${name}`);
  const pulled = request.pulled[path];
  if (!stored)
    return managed && say("repository.edited", { what: say("repository.edited_removed"), hasApply: true });
  if (stored.isUnreadable) return undefined;
  // A pull from before the last apply says nothing of edits since.
  const isSeen =
    pulled !== undefined &&
    pulled !== managed?.baseline.pulled &&
    pulled ===
      hash(
        "sha256",
        (await settingsWriter(services, actor, kind, world[kind.name]).write(name, managed)).bytes,
      );
  if (!managed) {
    if (isSeen) return undefined;
    if (!pulled) return say("repository.unmanaged", { kind: kind.name });
    return say("repository.edited", {
      what: say("repository.edited_fields", { names: differing }),
      hasApply: false,
    });
  }
  // No pull shows a secret.
  const fields = editedFields(services, stored, managed.baseline).filter(
    (field) => differing.includes(field) && !(isSeen && !field.endsWith(secretField(""))),
  );
  if (fields.length === 0) return undefined;
  return say("repository.edited", {
    what: say("repository.edited_fields", { names: fields }),
    hasApply: true,
  });
}

/** Undefined where there is nothing that this actor could do about it. */
export async function planSettings(planning: Planning, written: SettingsFile): Promise<Step | undefined> {
  const { services, actor, world, request } = planning;
  const { kind, name, path } = written;
  const stored = world[kind.name].get(name);
  const managed = world.managed.get(`${kind.name}/${name}`);
  const files = new Map([[path, written.bytes]]);
  if (passesOver(planning, whyNotRead(actor, kind.name, name, stored?.fields.team), managed, path, files))
    return undefined;

  const unsaid = kind.keeps.filter((field) => !(field in written.fields));
  const file = { ...written, fields: { ...pick(stored?.fields ?? {}, unsaid), ...written.fields } };
  if (!stored && unsaid.includes("team")) file.fields.team = teamForNew(actor);
  const mayChange = can(actor.role, kind.manages);
  const next = mayChange ? await withSecrets(planning, file, stored) : withoutSecrets(planning, file, stored);
  const differing = differingFields(stored ? comparable(stored) : {}, comparable(next));
  const baseline = (after: World): Baseline => {
    const { fields, team } = baselineOf(services, after[kind.name].get(name) as Stored);
    // A secret that was not compared may have been replaced on the server, and that edit is still open.
    const earlier = managed?.baseline.fields ?? {};
    const uncompared = [...file.secrets].flatMap(([at, { variables }]) =>
      variables.every((each) => valueIn(request, each)) ? [] : secretField(at),
    );
    const settled = mayChange
      ? { ...fields, ...pick(earlier, uncompared) }
      : { ...earlier, ...pick(fields, ["shared_with"]) };
    return { files: digestFiles(files), pulled: request.pulled[path], fields: settled, team, unsaid };
  };
  const step: Step = { kind: kind.name, key: name, path, record: { files, baseline } };
  const held = heldElsewhere(planning, managed);
  if (differing.length === 0) return mayChange && (!held || request.force) ? step : undefined;

  const said = stored ? differing : Object.keys(kind.write(next.fields, String));
  step.change = {
    kind: kind.name,
    name,
    action: stored ? "update" : "create",
    path,
    fields: fieldChanges(said, stored?.fields ?? {}, next.fields),
    conflict: stopAt(planning, path, held ?? (await findConflict(planning, file, differing))),
    note:
      stored?.fields.type === next.fields.type && stored
        ? undefined
        : kind.afterCreating?.(next.fields)?.message,
  };
  const { share } = kind;
  if (!mayChange && share && differing.join() === "shared_with") {
    const input = { name, shared_with: next.fields.shared_with as string[] };
    const record = managed && step.record;
    return { ...step, record, becomes: { settings: next }, perform: (inside) => share(inside, actor, input) };
  }
  if (!mayChange) {
    await noting(planning, path, () => demand(actor, kind.manages));
    return step;
  }
  return {
    ...step,
    becomes: { settings: next },
    perform: (inside) => kind.save(inside, actor, name, next, stored),
  };
}
