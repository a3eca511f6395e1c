import { describe, expect, test } from "vitest";
import { readFiles } from "@/lib/formats/import/read-files";
import { py } from "@/test/python-skill";

const read = (files) =>
  readFiles(Object.entries(files).map(([path, content]) => ({ path, bytes: Buffer.from(content) })));
const reasons = ({ rejected }) => rejected.map(({ source, message }) => `${source}: ${message}`);
const names = ({ entries }) => entries.map(({ document }) => document.name);
const tools = (source) => `from registry import skill\n${py(source)}\n`;

async function only(source, more = {}) {
  const reading = await read({ "tools.py": tools(source), ...more });
  expect(reasons(reading)).toEqual([]);
  expect(reading.entries).toHaveLength(1);
  return { ...reading.entries[0].document, warnings: reading.entries[0].warnings };
}

const FORECAST = tools(`
  @skill(
      name="forecast",
      description="Météo "
      "du jour.",
      parameters={
          "type": "object",
          "properties": {"city": {"type": "string"}},  # Only one.
          "required": ["city"],
      },
  )
  def get_forecast(city):
      return city
`);

describe("the decorator", () => {
  test("gives the name, description and schema, however the file was saved", async () => {
    const untidy = `\uFEFF${FORECAST.replaceAll("    ", "\t").replaceAll("\n", "  \r\n")}`;
    for (const content of [FORECAST, FORECAST.trimEnd(), untidy, Buffer.from(untidy, "utf16le")]) {
      expect((await read({ "tools.py": content })).entries).toMatchObject([
        {
          format: "python",
          document: {
            name: "forecast",
            description: "Météo du jour.",
            entry: "tools.py:get_forecast",
            input_schema: { properties: { city: { type: "string" } }, required: ["city"] },
          },
        },
      ]);
    }
  });

  test.each([
    ["from skillyard import skill", "@skill"],
    ["from skillyard import skill", "@skill()"],
    ["from skillyard import skill as tool", "@tool"],
    ["from registry import *", "@skill"],
    ["import skillyard", "@skillyard.skill"],
    ["import registry as r", "@r.skill(description=None)"],
    ["from registry import skill\nimport functools", "@skill\n@functools.cache"],
  ])("%j with %j takes the function's name and docstring", async (head, decorator) => {
    const { entries } = await read({
      "a.py": `${head}\n${decorator}\nasync def ping():\n    """Says pong."""\n    return "pong"\n`,
    });
    expect(entries).toMatchObject([{ document: { name: "ping", description: "Says pong." } }]);
  });

  test("reads constants, also from the files that it imports, and any field of a skill", async () => {
    const skill = await only(
      `
      from common import CITY, TEAM
      PREFIX = "wx"
      @skill(f"{PREFIX}_now", "By " + TEAM, {**CITY, "days": int}, effect="read", tags=["weather"])
      def now(city, days, unit: str): ...`,
      { "common.py": 'TEAM = "ops"\nCITY = {"city": {"type": "string", "description": "Where."}}\n' },
    );
    expect(skill).toMatchObject({ name: "wx_now", description: "By ops", effect: "read", tags: ["weather"] });
    expect(skill.input_schema).toMatchObject({
      properties: { city: { description: "Where." }, days: { type: "integer" }, unit: { type: "string" } },
      required: ["city", "days", "unit"],
    });
  });

  test.each([
    ["@skill(description=make())\ndef bad(): ...", "line 2: The value of description cannot be told"],
    ["A = 'x'\nA = 'y'\n@skill(name=A)\ndef bad(): ...", "line 4: The value of name cannot be told"],
    ["@skill(steps=[])\ndef bad(): ...", "line 2: @skill cannot take steps"],
    ["class A:\n    @skill\n    def bad(self): ...", "line 3: This @skill makes no skill"],
    ["@skill(aproval='always')\ndef bad(): ...", "approval"],
  ])("%j is refused, and the file's other skill is read", async (source, reason) => {
    const reading = await read({ "tools.py": tools(`${source}\n@skill\ndef good():\n    "Good."`) });
    expect(reasons(reading)).toEqual([expect.stringContaining(reason)]);
    expect(names(reading)).toEqual(["good"]);
  });

  test("a file with no skill, or in another encoding, says so", async () => {
    expect(reasons(await read({ "a.py": "def f(): ...\n" }))).toEqual([
      expect.stringContaining("No function in it is under @skill"),
    ]);
    expect(reasons(await read({ "a.py": Buffer.from(`# coding: latin-1\n${FORECAST}`, "latin1") }))).toEqual([
      "a.py: a.py is not UTF-8 text. Save it as plain text in UTF-8.",
    ]);
  });
});

describe("type hints", () => {
  const TYPES = `
import datetime as dt
from dataclasses import dataclass, field
from enum import Enum
from typing import *
from pydantic import BaseModel, Field
class Unit(str, Enum):
    C = "c"
    F = "f"
@dataclass
class Line:
    sku: str
    tags: list[str] = field(default_factory=list)
class Where(TypedDict, total=False):
    city: Required[str]
    zip: str
class Node(BaseModel):
    size: int = Field(1, ge=0, description="How big.")
    next: Optional["Node"] = None
Ids = list[int]
`;
  const [TEXT, WHOLE] = [{ type: "string" }, { type: "integer" }];

  test.each([
    ["x: str", TEXT, true],
    ["x: float = -1.5", { type: "number", default: -1.5 }, false],
    ["x: bool = False", { type: "boolean", default: false }, false],
    ["x=3", { type: "number", default: 3 }, false],
    ["x", {}, true],
    ["*, x: int | None = None", { type: ["integer", "null"] }, false],
    ["x: 'Optional[str]' = None", { type: ["string", "null"] }, false],
    ["x: Union[int, str]", { type: ["integer", "string"] }, true],
    ["x: List[str]", { type: "array", items: TEXT }, true],
    ["x: Ids", { type: "array", items: WHOLE }, true],
    ["x: tuple[int, ...]", { type: "array", items: WHOLE }, true],
    ["x: tuple[int, str]", { type: "array", prefixItems: [WHOLE, TEXT], minItems: 2, maxItems: 2 }, true],
    ["x: dict[str, int]", { type: "object", additionalProperties: WHOLE }, true],
    ["x: Literal['a', 'b'] = 'a'", { ...TEXT, enum: ["a", "b"], default: "a" }, false],
    ["x: Literal['a'] | None", { type: ["string", "null"], enum: ["a", null] }, true],
    ["x: Literal['a'] | Literal['b']", { anyOf: ["a", "b"].map((v) => ({ ...TEXT, enum: [v] })) }, true],
    ["x: Unit = Unit.F", { ...TEXT, enum: ["c", "f"], default: "f" }, false],
    ["x: dt.date", { ...TEXT, format: "date" }, true],
    ["x: Annotated[int, 'Days.', Field(le=7)]", { ...WHOLE, description: "Days.", maximum: 7 }, true],
    ["x: str = Field(..., max_length=3)", { ...TEXT, maxLength: 3 }, true],
    [
      "x: Line",
      { type: "object", properties: { sku: TEXT, tags: { type: "array", items: TEXT } }, required: ["sku"] },
      true,
    ],
    ["x: Where", { type: "object", properties: { city: TEXT, zip: TEXT }, required: ["city"] }, true],
    [
      "x: Node",
      {
        type: "object",
        properties: {
          size: { ...WHOLE, minimum: 0, description: "How big.", default: 1 },
          next: { type: ["object", "null"] },
        },
      },
      true,
    ],
  ])("%s", async (parameter, schema, isRequired) => {
    const { input_schema, warnings } = await only(`${TYPES}@skill\ndef f(${parameter}):\n    "Does it."`);
    expect(input_schema.properties).toEqual({ x: schema });
    expect(input_schema.required ?? []).toEqual(isRequired ? ["x"] : []);
    expect(warnings).toEqual([]);
  });

  test("the context is no argument, unless its hint says so", async () => {
    const fields = async (parameters) =>
      Object.keys((await only(`@skill\ndef f(${parameters}): ...`)).input_schema.properties);
    expect(await fields("a, context, *rest, **more")).toEqual(["a"]);
    expect(await fields("a, ctx: dict = None")).toEqual(["a"]);
    expect(await fields("a, context: str")).toEqual(["a", "context"]);
  });

  test("a hint that cannot be read allows anything, with a warning", async () => {
    const { input_schema, warnings } = await only('import numpy\n@skill\ndef f(x: numpy.ndarray): "Sums."');
    expect(input_schema.properties).toEqual({ x: {} });
    expect(warnings).toEqual([expect.stringContaining("tools.py, line 4: this type hint cannot be read")]);
  });

  test.each([
    "Args:\n    city (str): Where\n        it is.\n\nReturns:\n    A word.",
    "Parameters\n----------\ncity : str\n    Where it is.\n\nReturns\n-------\nstr",
    ":param city: Where it is.\n:type city: str\n:return: A word.",
    "参数：\n    city (str)：Where it is.",
  ])("the docstring describes the arguments: %j", async (sections) => {
    const docstring = `Tells the weather.\n\n${sections}\n`.replaceAll("\n", "\n    ");
    const { description, input_schema } = await only(`@skill\ndef f(city):\n    """${docstring}"""`);
    expect(description).toBe("Tells the weather.");
    expect(input_schema.properties).toEqual({ city: { type: "string", description: "Where it is." } });
  });
});

test("a skill takes the files that its code needs, and no others", async () => {
  const reading = await read({
    "app/skills/hr.py": tools('from lib.days import DAYS\n@skill\ndef leave(): return open("rates.json")'),
    "app/skills/test_hr.py": tools("@skill\ndef fake(): ..."),
    "app/lib/days.py": "DAYS = 5\n",
    "app/lib/other.py": "",
    "app/rates.json": "{}",
    "app/requirements.txt": "six\n",
    "app/.env": "KEY=1",
  });
  expect(names(reading)).toEqual(["leave"]);
  expect(Object.keys(reading.entries[0].document.files).sort()).toEqual([
    "lib/days.py",
    "rates.json",
    "requirements.txt",
    "skills/hr.py",
  ]);
});

test.each([
  'match x:\n        case {"a": [1, *rest]} | None if rest: pass\n        case _: pass',
  'return f"{x["a"]!r:>{10}} {f"{x}"}"',
  "with (open(x) as a, open(x) as b,): pass",
  "try: pass\n    except* ValueError: pass",
  "for a in *x, *x: yield",
  "return lambda a, /, *, b=(c := 1): x[1:, ..., *a]",
  'return """\n@skill\ndef quoted(): ...\n"""',
])("newer or odd syntax hides no skill: %j", async (body) => {
  const reading = await read({
    "tools.py": tools(`@skill\ndef first(x: int):\n    ${body}\n@skill\ndef second[T](y: str): ...`),
  });
  expect(reasons(reading)).toEqual([]);
  expect(reading.entries.map(({ document }) => document.input_schema.properties)).toEqual([
    { x: { type: "integer" } },
    { y: { type: "string" } },
  ]);
});

test("a project's own framework, setup and virtual environment are no skills, and no faults", async () => {
  const reading = await read({
    "app/registry.py": 'def skill(**fields):\n    """Use it so:\n\n    @skill(name="a")\n    """\n',
    "app/setup.py": "import setuptools\n",
    "app/tools.py": tools("@skill\ndef mine(): ..."),
    "app/venv/pyvenv.cfg": "home = /usr/bin\n",
    "app/venv/lib/python3.12/site-packages/other/tools.py": tools("@skill\ndef theirs(): ..."),
    "app/skills/venv/SKILL.md": "---\ndescription: Explains virtual environments.\n---\nSee notes.md.",
    "app/skills/venv/notes.md": "Activate it.",
    "app/skills/venv/venv/bin/activate": "",
  });
  expect(reasons(reading)).toEqual([]);
  expect(reading.entries.map(({ document }) => [document.name, Object.keys(document.files)])).toEqual([
    ["venv", ["notes.md"]],
    ["mine", ["tools.py"]],
  ]);
});
