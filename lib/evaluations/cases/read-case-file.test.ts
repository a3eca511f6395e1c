import { expect, test } from "vitest";
import { readCaseFile } from "./read-case-file";

const read = (text: string, skill?: string) =>
  readCaseFile(text, skill).map(({ place: _place, messages: _messages, ...each }) => each);
const CASES = [
  { request: "Where is order 7, please?", skill: "get_order", input: { id: 7 } },
  { request: "Hello", skill: null },
];

test.each([
  ["CSV", 'request,skill,input\n"Where is order 7, please?",get_order,"{""id"": 7}"\nHello,,\n'],
  [
    "a spreadsheet's CSV",
    '\uFEFFOur cases;;\r\n;;\r\n Request ;SKILL;Input;Note\r\nWhere is order 7, please?; get_order ;"{""id"": 7}";x\r\n;;;\r\nHello;none;;\r\n',
  ],
  ["tabs", 'skill\trequest\tinput\nget_order\tWhere is order 7, please?\t{"id": 7}\n\tHello\n'],
  ["JSON Lines", `${CASES.map((each) => JSON.stringify(each)).join("\r\n\r\n")}\r\n`],
  ["a fence and a comment", `\`\`\`json\n// Ours\n${JSON.stringify(CASES)}\n\`\`\`\n`],
  ["a list", JSON.stringify([...CASES, CASES[1]], null, 2)],
  ["a list in an object", JSON.stringify({ name: "ours", cases: CASES })],
])("%s", (_name, text) => {
  expect(read(text)).toEqual(CASES);
});

test.each([
  '[{"query": "a", "should_trigger": true, "id": 1}, {"query": "b", "should_trigger": false}]',
  "query,should_trigger\na,TRUE\nb,no",
])("a request that should not trigger a skill may trigger another: %s", (text) => {
  expect(read(text, "pdf")).toEqual([
    { request: "a", skill: "pdf" },
    { request: "b", skill: null, not_skill: "pdf" },
  ]);
  expect(() => read(text)).toThrow("which skill");
});

test.each([
  ["", "No header"],
  ["request,skill\n", "no case"],
  ["request,skill\nhello, world,a", "Line 2 has 3 cells"],
  ["request,skill\na,b\nTotal: 1", "Line 3 has 1 cell"],
  ['request,skill\n"a,b', "cannot be read as CSV"],
  ["request,skill,skill\na,b,c", "Two columns"],
  ["request,note\na,b", "Line 2: skill"],
  ["request,skill,inputs\na,b,{}", "Write input"],
  ["request,skill,input\na,b,{id: 7}", "Line 2, input: It is not JSON"],
  ["request,skill\na,b\nA,c", "Line 3: Line 2 has the same request"],
  ['{"request": "a", "skill": null}\n{"request": "b"', "Line 2: It is not JSON"],
  ["query,should_trigger\na,maybe", "true or false"],
])("%j is refused", (text, words) => {
  expect(() => read(text, "pdf")).toThrow(words);
});

test("past a limit, a file is refused", () => {
  expect(() => read(`request,skill\n${"a,b\n".repeat(2_001)}`)).toThrow("2,000 cases");
});
