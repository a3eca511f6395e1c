const RUN = "def run(params, context):\n    return 'python'\n";
const skill = (fields = {}) => ({ description: "In Python.", allowed_agents: ["*"], ...fields });

/** The skills folder of the fixture 0.1.0-python. `dud` was then published by hand, and `bound` bound to an executor. */
export const FOLDERS = {
  plain: { "skill.json": skill(), "main.py": RUN },
  described: { "skill.json": skill({ steps: [{ action: "look_up" }] }), "main.py": RUN },
  stepped: {
    "skill.json": skill({ steps: [{ id: "a", action: "first" }], result: "{{ steps.a }}!" }),
    "main.py": "def first(params, context):\n    return 'python'\n",
  },
  classy: {
    "SKILL.md": '---\ndescription: In Python.\nallowed_agents: ["*"]\n---\nCall it.',
    "executor.py":
      "from skill_framework import BaseSkill\nclass C(BaseSkill):\n    name = 'classy'\n    def execute(self, word: str = 'python'):\n        return word\n",
  },
  built_in: {
    "skill.json": skill({ steps: [{ action: "template", params: { value: "steps" } }] }),
    "main.py": RUN,
  },
  carrier: { "skill.json": skill({ instructions: "Read main.py.", needs_executor: false }), "main.py": RUN },
  dud: { "skill.json": skill(), "main.py": RUN },
  bound: { "skill.json": skill(), "main.py": RUN },
};

/** Imported as a zip, and left as the draft that it became. */
export const IMPORTED = { "sent/skill.json": JSON.stringify(skill()), "sent/main.py": RUN };
