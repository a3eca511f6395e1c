import { omit } from "es-toolkit";
import { z } from "zod";
import type { Warn } from "@/lib/formats/folder/unreadable";
import { withoutDescribedResult } from "@/lib/formats/folder/without-described-result";
import { isJsonObject, type Json, type JsonObject, sameJson } from "@/lib/platform/json";
import { inWords } from "@/lib/platform/message";
import { definitionSchema, type Operation, type SkillDocument, stepSchema } from "@/lib/skills/document";
import { findTarget, type Target, targetNamed, targetsOf } from "@/lib/skills/python/find-target";
import { entryScope } from "@/lib/skills/python/inspect-python";
import { moduleAt, type Scope } from "@/lib/skills/python/project";
import { signatureOf } from "@/lib/skills/python/signature-schema";
import {
  isBuiltInAction,
  operationsOf,
  ownFunctionAction,
  pythonEntry,
  runKind,
} from "@/lib/skills/steps/actions";
import { checkParams } from "@/lib/skills/steps/check-params";

const ENTRY_FILES = ["executor.py", "main.py"];
const NO_INPUT = definitionSchema.shape.input_schema.parse(undefined);
const quietly: Warn = () => undefined;

/** The files that are a skill's code by their names alone. */
export function entryFilesOf({ files, entry }: SkillDocument): string[] {
  return entry || Object.hasOwn(files, "main.ts")
    ? []
    : ENTRY_FILES.filter((path) => Object.hasOwn(files, path));
}

function runsAsBuiltIn(operation: Operation, { capabilities }: SkillDocument): boolean {
  const { action, connection, params } = operation;
  const goesNowhere = action === "http" && !connection && !params.url && !capabilities.connections?.length;
  return isBuiltInAction(action) && checkParams(operation, "").length === 0 && !goesNowhere;
}

/** Instructions may carry a script, which may well have a function named `run`. */
function isMeantAsCode(document: SkillDocument): boolean {
  const { instructions, input_schema, steps, metadata } = document;
  return (
    !instructions.trim() ||
    !sameJson(input_schema, NO_INPUT) ||
    steps.length > 0 ||
    metadata.steps !== undefined
  );
}

function takesCall({ shape, work }: Target): boolean {
  const [first, second] = work?.definition.parameters.map(({ name }) => name) ?? [];
  return shape !== "run" || /^(params|inputs?)$/.test(first ?? "") || /^_?(context|ctx)$/.test(second ?? "");
}

function hasWork(scope: Scope, document: SkillDocument): boolean {
  // With it as the entry, the checks say to save it as UTF-8.
  if (typeof document.files[scope.path] !== "string")
    return isMeantAsCode(document) || scope.path === "executor.py";
  const target = findTarget(scope, document.name) ?? targetsOf(scope).find(({ shape }) => shape !== "run");
  if (target) return takesCall(target) || isMeantAsCode(document) || scope.path === "executor.py";
  // A slip in the code must show as one, and not make the skill into something else.
  return (
    !moduleAt(scope).isWhole &&
    /\bBaseSkill\b|^(async +)?def +run\b/m.test(scope.project.files[scope.path] ?? "")
  );
}

/** Where the document lists no arguments, and its Python takes them by name. */
export function withSignature(document: SkillDocument, warn: Warn): SkillDocument {
  const scope = entryScope(document);
  if (!scope || document.steps.length > 0 || !sameJson(document.input_schema, NO_INPUT)) return document;
  const name = pythonEntry(document)?.name;
  const target = name ? targetNamed(scope, name) : findTarget(scope, document.name);
  if (!target?.work || target.shape === "run") return document;
  const { schema, unread } = signatureOf(target.work.scope, target.work.definition, target.shape === "class");
  for (const { path, line } of unread) warn(inWords("python_code.unread_hint", { file: path, line }));
  return { ...document, input_schema: definitionSchema.shape.input_schema.parse(schema) };
}

function withStepsAsNotes(document: SkillDocument): SkillDocument {
  const { steps, result, metadata } = document;
  const notes: JsonObject = {
    ...(steps.length > 0 && { steps: steps as Json }),
    ...(result !== undefined && { result }),
  };
  return { ...omit(document, ["result"]), steps: [], metadata: { ...metadata, ...notes } };
}

/** A version that waited for an executor holds its steps as metadata. */
function withStepsBack({ needs_executor, ...document }: SkillDocument): SkillDocument {
  const { steps, result, ...metadata } = document.metadata;
  const kept = needs_executor && document.steps.length === 0 && z.array(stepSchema).safeParse(steps).data;
  return kept ? { ...document, steps: kept, metadata, ...(result !== undefined && { result }) } : document;
}

function withEntry(document: SkillDocument, entry: string, warn: Warn): SkillDocument | undefined {
  const scope = entryScope({ ...document, entry }) as Scope;
  const callsFunction = (operation: Operation): boolean =>
    !runsAsBuiltIn(operation, document) && targetNamed(scope, operation.action) !== undefined;
  if (operationsOf(document).some(({ operation }) => callsFunction(operation))) {
    const steps = document.steps.map((step) =>
      callsFunction(step) ? { ...step, action: ownFunctionAction(step.action) } : step,
    );
    return { ...document, entry, steps };
  }
  if (!hasWork(scope, document)) return undefined;
  if (document.steps.length > 0) warn(inWords("python_code.steps_describe", { file: entry }));
  return withSignature({ ...withStepsAsNotes(document), entry }, warn);
}

/** Sets `entry` where main.py or executor.py plainly is the skill's code. Steps or a result that run stay as they are. */
export function adoptPython(given: SkillDocument, warn: Warn = quietly): SkillDocument {
  const files = entryFilesOf(given);
  if (files.length === 0) return given;
  const document = withStepsBack(given);
  const operations = operationsOf(document);
  const runsAlready =
    operations.length > 0
      ? operations.every(({ operation }) => runsAsBuiltIn(operation, document))
      : runKind(document) === "result";
  if (runsAlready) return given;
  for (const file of files) {
    const adopted = withEntry(document, file, warn);
    if (adopted) return adopted;
  }
  return given;
}

/** The same for a folder, where a skill whose Python has nothing to call must not pass for mere instructions. */
export function adoptFolderPython(given: SkillDocument, warn: Warn = quietly): SkillDocument {
  const [file] = entryFilesOf(given);
  if (!file || given.needs_executor) return given;
  const document = withoutDescribedResult(given);
  const adopted = adoptPython(document, warn);
  if (adopted.entry) return adopted;
  const isScript = file === "main.py" && document === given && !isMeantAsCode(document);
  const callsOut = document.steps.some(({ action }) => !isBuiltInAction(action));
  if (isScript || !(callsOut || runKind(document) === "instructions")) return given;
  warn(inWords("python_code.nothing_to_run", { file, name: document.name }));
  return { ...withStepsAsNotes(document), needs_executor: true };
}

/** Whether it is marked as waiting for an executor, though its folder would no longer be. */
export function waitsNeedlessly(document: SkillDocument): boolean {
  const isMarked = document.needs_executor === true && entryFilesOf(document).length > 0;
  return isMarked && !adoptFolderPython(withStepsBack(document)).needs_executor;
}

/** Steps that only describe the code need not have a step's form. Undefined unless they are such steps. */
export function adoptDespiteSteps(
  document: SkillDocument,
  steps: Json,
  warn: Warn,
): SkillDocument | undefined {
  const actions = [steps]
    .flat()
    .map((step) => (isJsonObject(step) && typeof step.action === "string" ? step.action : ""));
  const noted = { ...document, metadata: { ...document.metadata, steps } };
  const adopted = adoptPython(withStepsAsNotes(noted), warn);
  const scope = document.entry ? undefined : entryScope(adopted);
  if (!scope || actions.every(isBuiltInAction) || actions.some((action) => targetNamed(scope, action)))
    return undefined;
  warn(inWords("python_code.steps_describe", { file: scope.path }));
  return adopted;
}
