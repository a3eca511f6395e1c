const using = (path) => ({
  "main.ts": `import { rate } from "_shared/${path}"; export const run = () => rate;`,
});

/** The skills folder of the server that wrote the `shared` fixtures. Never change it. */
export const FOLDERS = {
  _shared: {
    "rate.ts": 'export { base as rate } from "./base";',
    "base.ts": "export const base = 2;",
    "texts/en.md": "Hello",
  },
  taxed: { "skill.json": { description: "Taxes." }, ...using("rate") },
  rolled: { "skill.json": { description: "Second." }, ...using("rate") },
  plain: { "skill.json": { description: "Plain.", result: "second" } },
};

/** What two of its folders held before. */
export const EARLIER = {
  rolled: { "skill.json": { description: "First." } },
  plain: { "skill.json": { description: "Plain.", result: "first" } },
};
