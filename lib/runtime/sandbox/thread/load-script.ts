import type { Program } from "acorn";
import { recursive } from "acorn-walk";
import type { QuickJSHandle } from "quickjs-emscripten";
import { messageOf } from "@/lib/platform/failure";
import { parseCode } from "@/lib/skills/code/parse-code";
import { stripTypes } from "@/lib/skills/code/strip-types";
import { type Guest, GuestError } from "./guest";

/** QuickJS's JS_EVAL_FLAG_ASYNC: allows top-level await, and gives a promise of `{ value }`. */
const EVAL_ASYNC = 1 << 7;

function returnsAtTopLevel(program: Program): boolean {
  let found = false;
  recursive(program, undefined, {
    Function() {},
    ReturnStatement() {
      found = true;
    },
  });
  return found;
}

/** A script whose completion value is the answer. */
function prepare(source: string): string {
  const code = stripTypes(source);
  const program = parseCode(source, code, {
    allowReturnOutsideFunction: true,
    allowAwaitOutsideFunction: true,
    allowImportExportEverywhere: true,
  });
  if (program.body.some(({ type }) => /^(Import|Export)/.test(type))) {
    throw new SyntaxError("A script cannot import or export. End it with the value to give back.");
  }
  if (!returnsAtTopLevel(program)) return code;
  const last = program.body.findLast(({ type }) => type !== "EmptyStatement");
  const body =
    last?.type === "ExpressionStatement"
      ? `${code.slice(0, last.start)};return ${code.slice(last.start)}`
      : code;
  return `(async () => {${body}\n})()`;
}

/** The guest function that runs a script. */
export function loadScript(guest: Guest, source: string, inputJson: string): QuickJSHandle {
  let code: string;
  try {
    code = prepare(source);
  } catch (error) {
    if (error instanceof RangeError) throw error;
    throw new GuestError({ name: "SyntaxError", message: messageOf(error), stack: "" });
  }
  guest.call(guest.load("({ parse }, json) => { globalThis.input = parse(json); }"), guest.json, inputJson);
  const bind = guest.load("(completion) => async () => (await completion).value");
  return guest.call(bind, guest.unwrap(guest.vm.evalCode(code, "script.ts", EVAL_ASYNC)));
}
