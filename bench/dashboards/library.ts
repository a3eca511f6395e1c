export const SKILLS = 1_000;
export const AGENTS = ["support", "sales", "finance", "ops", "research"];

const VERBS = "find list create update cancel export summarise check approve forecast".split(" ");
const THINGS =
  "orders invoices tickets shipments contracts meetings servers candidates campaigns budgets".split(" ");
const PLACES =
  "warehouse billing portal helpdesk archive marketplace laboratory factory branch partner".split(" ");

export type BenchSkill = { name: string; request: string; tags: string[]; agents: string[] };

/** Every skill has one tag in ten, and half of them a second. Each is called by two agents. */
export const LIBRARY = Array.from({ length: SKILLS }, (_, at): BenchSkill => {
  const [verb, thing = "", place] = [
    VERBS[at % 10],
    THINGS[Math.floor(at / 10) % 10],
    PLACES[Math.floor(at / 100)],
  ];
  return {
    name: `${verb}_${thing}_${place}`,
    request: `${verb} the ${thing} of the ${place}`,
    tags: at % 2 === 0 ? [thing, "half"] : [thing],
    agents: [at, at + 1].map((index) => AGENTS[index % AGENTS.length] as string),
  };
});

/** Skill documents. Past the first thousand, they repeat with a number. */
export function benchLibrary(size: number): object[] {
  return Array.from({ length: size }, (_, at) => {
    const { name, request, tags } = LIBRARY[at % SKILLS] as BenchSkill;
    return {
      name: at < SKILLS ? name : `${name}_${at}`,
      description: `Use it to ${request}.`,
      tags,
      trigger: { examples: [`Please ${request}`, `Could you ${request} today?`, `I need to ${request}`] },
      result: "done",
    };
  });
}
