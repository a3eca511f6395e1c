import { expect, test } from "vitest";
import { namePasted } from "./name-pasted";

test.each([
  ["\uFEFF\r\n--- \r\nname: a\r\n---\r\nDo it.", "SKILL.md"],
  ["---\nopenapi: 3.1.0", "pasted.yaml"],
  ["from registry import skill\r\n@skill\r\ndef a(): ...", "pasted.py"],
  ["instructions: |\n  @skill marks one.", "pasted.yaml"],
  ["- name: a", "pasted.yaml"],
  ['[\n{"name":"a"},\n{"name":"b"}\n]', "pasted.json"],
  ['{"name":"a"}\n', "pasted.json"],
  ['{"name":"a"}\n\n{"name":"b"}', "pasted.jsonl"],
])("%j is read as %s", (text, name) => expect(namePasted(text)).toBe(name));
