import { markedName, toolName } from "@/lib/formats/import/tool-name";
import type { JsonObject } from "@/lib/platform/json";
import { normalizeText } from "@/lib/skills/normalize-text";
import { objectIn, textIn } from "./loose";

const METHODS = new Set("get head post put patch delete options trace query".split(" "));

export type ApiOperation = {
  /** In upper case. */
  method: string;
  path: string;
  /** Valid, and unique in its document whatever the letter case. */
  name: string;
  pathItem: JsonObject;
  operation: JsonObject;
};

function wantedName(method: string, path: string, { operationId }: JsonObject): string {
  const spelledOut = `${method} ${path.replace(/\{/g, "by ")}`;
  return toolName(normalizeText(textIn(operationId)) || spelledOut.replaceAll("-", " "));
}

/** Every namesake is marked, so that no name depends on the order of the document. */
export function listOperations(paths: [string, JsonObject][]): ApiOperation[] {
  const operations = paths.flatMap(([path, pathItem]) =>
    Object.entries(pathItem)
      .filter(([method]) => METHODS.has(method.toLowerCase()))
      .map(([method, written]) => {
        const operation = objectIn(written);
        const name = wantedName(method.toLowerCase(), path, operation);
        return { method: method.toUpperCase(), path, name, pathItem, operation };
      }),
  );
  const uses = new Map<string, number>();
  for (const { name } of operations) uses.set(name.toLowerCase(), (uses.get(name.toLowerCase()) ?? 0) + 1);
  return operations.map((each) =>
    uses.get(each.name.toLowerCase()) === 1
      ? each
      : { ...each, name: markedName(each.name, `${each.method} ${each.path}`) },
  );
}
