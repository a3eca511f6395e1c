const MAIN_TS = `import type { Context } from "skillyard";

export function run(input: { name: string }, ctx: Context): { greeting: string } {
  const name = input.name.trim();
  if (!name) ctx.fail("The name is blank. Ask the user for it.");
  return { greeting: \`Hello, \${name}!\` };
}
`;

const MAIN_PY = `from typing import Any

from skillyard import Context


def run(params: dict[str, Any], context: Context) -> dict[str, str]:
    name = params["name"].strip()
    if not name:
        context.fail("The name is blank. Ask the user for it.")
    return {"greeting": f"Hello, {name}!"}
`;

/** The files of a new skill, by path. Values are written as JSON, which YAML reads as plain text. */
export function skillTemplate(name: string, description: string, inPython: boolean): Record<string, string> {
  const skillMd = `---
name: ${JSON.stringify(name)}
description: ${JSON.stringify(description)}
version: 0.1.0
input_schema:
  name: { type: string, required: true, description: Who to greet. }
output_schema:
  greeting: { type: string }
tests:
  - name: Greets by name
    input: { name: Ada }
    expect:
      output: { greeting: "Hello, Ada!" }
  - name: Refuses a blank name
    input: { name: " " }
    expect:
      error: { kind: business }
---

Pass the name as the user wrote it.

## When not to use

- Sending a message to someone
`;
  return { "SKILL.md": skillMd, ...(inPython ? { "main.py": MAIN_PY } : { "main.ts": MAIN_TS }) };
}
