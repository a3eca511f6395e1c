import { tokenizer, tokTypes } from "acorn";
import { transform } from "sucrase";
import { inWords } from "@/lib/platform/message";
import { reasonOf, SourceError } from "./source-error";

const NAMESPACE_HEAD =
  /\b(?:(?:export|declare)\s+){0,2}(?:namespace|module)[ \t]+[\p{ID_Continue}$.]+\s*\{/gu;
const PUNCTUATION = new Set([tokTypes.braceL, tokTypes.braceR, tokTypes.semi]);
const NAMESPACES_TRIED_IN_TURN = 20;

function erase(source: string): string {
  return transform(source, { transforms: ["typescript"], disableESTransforms: true }).code;
}

function countTokens(code: string): number {
  let count = 0;
  for (const { type } of tokenizer(code, { ecmaVersion: "latest" })) if (!PUNCTUATION.has(type)) count++;
  return count;
}

/** Sucrase drops every namespace. One held values if more code is left when it is read as a plain block. */
function findValueNamespace(source: string, code: string): number | undefined {
  const offsets = [...source.matchAll(NAMESPACE_HEAD)]
    .filter(([head]) => !/\bdeclare\s/.test(head))
    .map(({ index }) => index);
  const holdValues = (chosen: Set<number>): boolean => {
    const opened = source.replace(NAMESPACE_HEAD, (head, offset: number) =>
      chosen.has(offset) ? ";{" : head,
    );
    try {
      return countTokens(erase(opened)) > countTokens(code);
    } catch {
      // The words were part of something else, such as a type.
      return false;
    }
  };
  // A namespace inside another shows only once the outer one is open, so they are opened in order.
  const firstHoldValues = (count: number): boolean => holdValues(new Set(offsets.slice(0, count)));
  const tried = offsets.slice(0, NAMESPACES_TRIED_IN_TURN);
  const found = tried.find((_, index) => firstHoldValues(index + 1));
  if (found !== undefined || tried.length === offsets.length) return found;
  return firstHoldValues(offsets.length) ? offsets[tried.length] : undefined;
}

/** TypeScript to JavaScript, with every statement on its old line. Throws a `SourceError`. */
export function stripTypes(source: string): string {
  let code: string;
  try {
    code = erase(source);
  } catch (error) {
    if (!(error instanceof SyntaxError && "pos" in error)) throw error;
    throw SourceError.at(reasonOf(error), source, Number(error.pos));
  }
  const namespace = findValueNamespace(source, code);
  if (namespace === undefined) return code;
  const reason = inWords("code.namespace");
  throw SourceError.at(reason, source, namespace);
}
