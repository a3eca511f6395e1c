const folder = (allowed_agents?: string[]) => ({
  "skill.json": { version: "1.0.0", description: "From a file.", result: "factory", allowed_agents },
});

/** The skills folder of the server that wrote the `access` fixtures, but for its two bundled skills. Never change it. */
export const FOLDERS = {
  unnamed: folder(),
  listed: folder(["sales", "support"]),
  restricted: folder(["*"]),
  disabled: folder(["*"]),
  edited: folder(["*"]),
};

/** It was imported as pushed.json. The console then granted it, and `listed`, to the agent "late". */
export const PUSHED = {
  name: "pushed",
  description: "Pushed.",
  result: 1,
  allowed_agents: ["sales", "support"],
};
