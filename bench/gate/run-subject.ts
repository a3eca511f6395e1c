import { BenchDice } from "./bench-dice";
import { chooseEdits, type Edit } from "./edits/edit";
import { type Ending, GateDriver } from "./gate-driver";
import { mutantsOf } from "./mutants/mutants-of";
import { type Exposure, findExposure, type Observed } from "./oracle/find-exposure";
import { Observer } from "./oracle/observer";
import { rewritesOf } from "./rewrites/rewrites-of";
import { type Document, readSubject } from "./subjects/read-subject";
import type { Call, Subject } from "./subjects/subject";
import { inWorld, type World } from "./world/in-world";

export type Plan = {
  seed: string;
  /** How many of each to try. */
  mutants: number;
  rewrites: number;
  /** Tries everything at a very wide margin, on a few calls. */
  quick?: boolean;
  bundle?: string;
};

export type Case = Pick<Edit, "kind" | "change"> & {
  subject: string;
  role: "mutant" | "rewrite" | "control";
  exposure: Exposure;
  /** Missing where the oracle ruled it out: a mutant that never shows, or a rewrite that does. */
  ending?: Ending;
};

/** Each has a few more successful calls than its margin needs: 25, 69, and 331 for the default. */
const QUICK = { margin: 0.3, successes: 28 };
const FOR_MUTANTS = { margin: 0.1, successes: 75 };
const FOR_REWRITES = { margin: 0.02, successes: 340 };
/** The sampler keeps no more of one skill's calls at once. */
const MOST_CALLS = 500;
const ORACLE = "bench_oracle";

function distinctCalls(world: World, subject: Subject, dice: BenchDice): () => Promise<Call> {
  const inputs = new Set<string>();
  return async function next(): Promise<Call> {
    if (inputs.size >= MOST_CALLS) throw new Error(`Too few calls of ${subject.name} succeed.`);
    const call = await subject.call(dice, world.upload);
    const input = JSON.stringify(call.input);
    if (inputs.has(input)) return next();
    inputs.add(input);
    return call;
  };
}

/** Makes one skill's mutants and rewrites, asks the oracle about each, and puts them through the gate. */
export function runSubject(subject: Subject, plan: Plan): Promise<Case[]> {
  const diceFor = (use: string): BenchDice => new BenchDice(`${plan.seed} ${subject.name} ${use} `);
  const forMutants = plan.quick ? QUICK : FOR_MUTANTS;
  const forRewrites = plan.quick || plan.rewrites === 0 ? forMutants : FOR_REWRITES;
  return inWorld(plan.bundle, async (world) => {
    for (const name of subject.nested ?? []) await world.publish(await readSubject(name));
    const original = await readSubject(subject.name);
    const gate = new GateDriver(world, subject.name, await world.publish(original));
    const observer = new Observer(world, subject, original);
    await observer.start();
    await gate.start();

    const nextCall = distinctCalls(world, subject, diceFor("calls"));
    const baseline: Observed[] = [];
    await world.publish({ ...original, name: ORACLE });
    while (baseline.filter(({ seen }) => seen.outcome === "succeeded").length < forMutants.successes) {
      const call = await nextCall();
      baseline.push({ call, seen: await observer.observe(ORACLE, call) });
    }

    const examine = async (role: Case["role"], { document, ...edit }: Edit): Promise<Case & Edit> => {
      const found = { ...edit, document, role, subject: subject.name };
      const saved = await world.save("stable", { ...document, name: ORACLE });
      return "refusal" in saved
        ? {
            ...found,
            exposure: { calls: 0 },
            ending: { end: "not staged", reasons: [], summary: saved.refusal },
          }
        : { ...found, exposure: await findExposure(observer, ORACLE, baseline) };
    };
    const inputs = baseline.flatMap(({ call, seen }) => (seen.outcome === "succeeded" ? [call.input] : []));
    const mutants = mutantsOf(original, inputs, diceFor("rare"));
    const cases: (Case & Edit)[] = [];
    for (const edit of chooseEdits(rewritesOf(original), plan.rewrites, diceFor("rewrites")))
      cases.push(await examine("rewrite", edit));
    for (const edit of chooseEdits(mutants, plan.mutants, diceFor("mutants")))
      cases.push(await examine("mutant", edit));
    // It goes last, to show that an equal version still passes on the mutants' calls after all that went before.
    const control: Document = {
      ...original,
      files: { ...original.files, "unused.txt": "Nothing reads this." },
    };
    cases.push(await examine("control", { kind: "control", change: "an unused file", document: control }));

    // The oracle's calls are recorded last, since a replay takes the newest.
    await observer.reset();
    let calls = baseline.length;
    for (let successes = forMutants.successes; successes < forRewrites.successes; calls++)
      if (await observer.send(subject.name, await nextCall())) successes++;
    const { example } = await findExposure(observer, subject.name, baseline);
    if (example) throw new Error(`The oracle sees ${subject.name} differ from itself, in its ${example}`);
    await gate.drain();

    for (const each of cases) {
      const isExposed = each.exposure.calls > 0;
      if (each.ending || isExposed !== (each.role === "mutant")) continue;
      each.ending = await gate.try(
        each.document,
        each.role === "rewrite" ? { ...forRewrites, calls } : { ...forMutants, calls: baseline.length },
      );
    }
    return cases;
  });
}
