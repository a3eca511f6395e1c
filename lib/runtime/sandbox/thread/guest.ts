import { workerData } from "node:worker_threads";
import type { QuickJSContext, QuickJSHandle, VmCallResult } from "quickjs-emscripten";
import { messageOf } from "@/lib/platform/failure";
import { consoleGlobal } from "@/lib/runtime/sandbox/guest/console-global";
import { dataGlobals } from "@/lib/runtime/sandbox/guest/data-globals";
import { exactJson } from "@/lib/runtime/sandbox/guest/exact-json";
import { installGlobals } from "@/lib/runtime/sandbox/guest/install-globals";
import { urlGlobals } from "@/lib/runtime/sandbox/guest/url-globals";
import { LIMITS } from "@/lib/runtime/sandbox/limits";
import type { Machine } from "./machine";
import { type Natives, WEB_NATIVES } from "./web-natives";

/** The file name of Skillyard's own frames in a stack. */
export const OWN_FILE = "<skillyard>";

const GROUPS: Record<string, (...args: never[]) => unknown> = { consoleGlobal, dataGlobals, urlGlobals };
const GROUP_NAMES = JSON.stringify({
  consoleGlobal: ["console"],
  dataGlobals: ["TextEncoder", "TextDecoder", "atob", "btoa", "structuredClone", "crypto"],
  urlGlobals: ["URL", "URLSearchParams"],
});

export type Thrown = { name: string; message: string; stack: string };

/** Something that was thrown inside QuickJS and came out of a call into it. */
export class GuestError extends Error {
  readonly thrown: Thrown;

  constructor(thrown: Thrown) {
    super(thrown.message);
    this.thrown = thrown;
  }
}

/** A fresh QuickJS context with the standard globals. It serves one job. */
export class Guest {
  readonly machine: Machine;
  readonly vm: QuickJSContext;
  /** The guest's `Native` function. */
  readonly native: QuickJSHandle;
  /** The guest's `ExactJson`. */
  readonly json: QuickJSHandle;
  readonly numberMark: string = workerData.numberMark;
  natives: Natives = WEB_NATIVES;
  random: () => number = Math.random;
  readonly #kept: QuickJSHandle[] = [];

  constructor(machine: Machine) {
    const vm = machine.quickjs.newContext();
    this.machine = machine;
    this.vm = vm;
    vm.runtime.setMaxStackSize(LIMITS.stackBytes);
    // QuickJS seeds its own from the clock, which would give simultaneous runs the same numbers.
    const random = this.keep(vm.newFunction("random", () => vm.newNumber(this.random())));
    vm.setProp(this.keep(vm.getProp(vm.global, "Math")), "random", random);
    const callThread = vm.newFunction("callThread", (name, args) =>
      vm.newString(this.#answerNative(vm.getString(name), vm.getString(args))),
    );
    const loadGroup = vm.newFunction("loadGroup", (group) =>
      vm.evalCode(`(${GROUPS[vm.getString(group)]})`, OWN_FILE, { type: "global", strict: true }),
    );
    this.native = this.call(
      this.load(installGlobals),
      this.keep(callThread),
      this.keep(loadGroup),
      GROUP_NAMES,
    );
    this.json = this.call(this.load(exactJson), this.native, this.numberMark);
  }

  keep(handle: QuickJSHandle): QuickJSHandle {
    this.#kept.push(handle);
    return handle;
  }

  /** Sends in a function of the guest folder, or the text of one. */
  load(guestFunction: string | ((...args: never[]) => unknown)): QuickJSHandle {
    return this.evaluate(`(${guestFunction})`, OWN_FILE);
  }

  evaluate(code: string, file: string): QuickJSHandle {
    return this.unwrap(this.vm.evalCode(code, file, { type: "global", strict: true }));
  }

  call(target: QuickJSHandle, ...args: (QuickJSHandle | string | number | boolean)[]): QuickJSHandle {
    const { vm } = this;
    const temporary: QuickJSHandle[] = [];
    const handles = args.map((arg) => {
      if (typeof arg === "object") return arg;
      if (typeof arg === "boolean") return arg ? vm.true : vm.false;
      const handle = typeof arg === "string" ? vm.newString(arg) : vm.newNumber(arg);
      temporary.push(handle);
      return handle;
    });
    const result = vm.callFunction(target, vm.undefined, handles);
    for (const handle of temporary) handle.dispose();
    return this.unwrap(result);
  }

  unwrap(result: VmCallResult<QuickJSHandle>): QuickJSHandle {
    if (!result.error) return this.keep(result.value);
    const dumped = this.vm.dump(result.error);
    const { name = "Error", message = String(dumped), stack = "" } = Object(dumped) as Partial<Thrown>;
    throw new GuestError({ name: String(name), message: String(message), stack: String(stack) });
  }

  /** Frees the context, so that the machine can hold another. */
  dispose(): void {
    for (const handle of this.#kept) handle.dispose();
    this.vm.dispose();
  }

  #answerNative(name: string, argsJson: string): string {
    try {
      const native = Object.hasOwn(this.natives, name) ? this.natives[name] : undefined;
      if (!native) throw new Error(`"${name}" is not available here.`);
      return JSON.stringify({ value: native(...(JSON.parse(argsJson) as never[])) });
    } catch (error) {
      return JSON.stringify({
        error: { name: error instanceof Error ? error.name : "Error", message: messageOf(error) },
      });
    }
  }
}
