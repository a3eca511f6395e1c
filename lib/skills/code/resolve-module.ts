import { type Message, say } from "@/lib/platform/message";

/** A skill's text files, and those of skills/_shared, each by its path inside its folder. */
export type Sources = { files: Record<string, string>; shared: Record<string, string> };

/** `name` is a path from the skill's folder, so a shared file's begins with `../_shared/`. */
export type SourceFile = { name: string; text: string };

export const MAIN_FILE = "main.ts";

export const SHARED_FOLDER = "../_shared/";
const NAMES_SHARED = /^(\.\.\/)?_shared\//;
const RELATIVE = /^\.\.?(\/|$)/;
const IMPORTABLE = /\.(m?[jt]s|json)$/;
const ENDINGS = ["", ".ts", ".js", ".json", "/index.ts", "/index.js"];

function followPath(from: string, path: string): string {
  const parts = from.split("/").slice(0, -1);
  for (const part of path.split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

function placesFor(from: string, path: string): string[] {
  const beside = followPath(from, path);
  return NAMES_SHARED.test(path)
    ? [beside, followPath("", path.replace(NAMES_SHARED, SHARED_FOLDER))]
    : [beside];
}

function open({ files, shared }: Sources, name: string): SourceFile | undefined {
  const [folder, path] = name.startsWith(SHARED_FOLDER)
    ? [shared, name.slice(SHARED_FOLDER.length)]
    : [files, name];
  const text = Object.hasOwn(folder, path) ? folder[path] : undefined;
  return text === undefined ? undefined : { name, text: text.replace(/^\uFEFF/, "") };
}

/** Any text file, by its path from the skill's folder or as `_shared/…`. */
export function findFile(sources: Sources, path: string): SourceFile | undefined {
  return placesFor("", path)
    .map((name) => open(sources, name))
    .find((file) => file !== undefined);
}

/** The module that `specifier` means in the file named `importer`. */
export function resolveModule(sources: Sources, importer: string, specifier: string): SourceFile | undefined {
  if (!RELATIVE.test(specifier) && !NAMES_SHARED.test(specifier)) return undefined;
  return placesFor(importer, specifier)
    .flatMap((place) => [...ENDINGS.map((ending) => place + ending), place.replace(/\.(m?)js$/, ".$1ts")])
    .filter((name) => IMPORTABLE.test(name))
    .map((name) => open(sources, name.replace(/^\//, "")))
    .find((file) => file !== undefined);
}

export function explainUnresolved(specifier: string): Message {
  const quoted = JSON.stringify(specifier);
  if (specifier === "skillyard") return say("code.types_only", { specifier: quoted });
  if (RELATIVE.test(specifier) || NAMES_SHARED.test(specifier)) {
    return say("code.no_such_file", { specifier: quoted });
  }
  return say("code.no_packages", { specifier: quoted });
}
