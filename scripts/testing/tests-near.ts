import { basename, dirname, join } from "node:path/posix";

const DOCS_TESTS = "test/docs/";
/** No test imports the Python that ships, and these run it. */
const PYTHON_TESTS = /^lib\/(processes|runtime\/python)\//;

const withoutExtension = (path: string): string => path.replace(/\.[cm]?[jt]sx?$/, "");

function importsOf(file: string, source: string): string[] {
  return [...source.matchAll(/(?:from |import\()"([.@][^"]+)"/g)].map(([, path = ""]) =>
    withoutExtension(path.startsWith("@/") ? path.slice(2) : join(dirname(file), path)),
  );
}

/**
 * The tests that are closest to the changed files: those that import one, and its namesake or else all in the
 * nearest folder that has any. Following every import would take nearly all, since most tests start the whole server.
 * `tests` has each test file's source by its path.
 */
export function testsNear(changed: string[], tests: Map<string, string>): string[] {
  const all = [...tests].map(([path, source]) => ({ path, imports: importsOf(path, source) }));

  function inNearestFolder(file: string): string[] {
    const folder = dirname(file);
    if (folder === ".") return [];
    const found = all.filter(({ path }) => dirname(path) === folder).map(({ path }) => path);
    return found.length > 0 ? found : inNearestFolder(folder);
  }

  function near(file: string): string[] {
    if (tests.has(file)) return [file];
    if (/^(docs\/|[^/]+\.md$)/.test(file))
      return [...tests.keys()].filter((path) => path.startsWith(DOCS_TESTS));
    if (file.startsWith("python/")) return [...tests.keys()].filter((path) => PYTHON_TESTS.test(path));
    const module = withoutExtension(file);
    const importers = all.filter(({ imports }) => imports.includes(module)).map(({ path }) => path);
    const beside = inNearestFolder(file);
    const namesakes = beside.filter((path) => basename(path).startsWith(`${basename(module)}.`));
    return [...importers, ...(namesakes.length > 0 ? namesakes : beside)];
  }

  return [...new Set(changed.flatMap(near))].sort();
}
