import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readJson } from "@/lib/platform/exact-json";
import { csvFileName } from "./csv-file";
import { csvHeader, csvRows } from "./write-csv";

const read = (text: string, options = {}) => parse(Buffer.from(text), { bom: true, ...options });
const cell = (value: unknown) => read(csvRows([[value, "end"]]))[0][0];

const SIGNS = ["=", "+", "-", "@", "＝", "＋", "－", "＠", "﹦", "\t", "\r"];
const BLANKS = ["", " ", "   ", "\n", "\u3000", "\u00a0", "\u200b", "\ufeff"];

test("text that could start a formula gets an apostrophe", () => {
  for (const text of BLANKS.flatMap((blank) => SIGNS.map((sign) => `${blank}${sign}SUM(A1)`))) {
    expect(cell(text)).toBe(`'${text}`);
  }
  expect(cell(["=1+1", "b"])).toBe("'=1+1, b");
});

test("numbers stay numbers, and other values are written plainly", () => {
  const row = [-5, 0.25, "-5", null, Number.NaN, false, new Date(0), { a: [1] }, "a=b"];
  expect(csvRows([row])).toBe(`-5,0.25,"'-5",,,"false","1970-01-01T00:00:00.000Z","{""a"":[1]}","a=b"\r\n`);
});

test("a long number keeps its digits, alone, in a list and in an object", () => {
  const row = readJson('[-9007199254740993,90071992547409.93,[9007199254740993,1],{"id":9007199254740993}]');
  expect(read(csvRows([row]))).toEqual([
    ["-9007199254740993", "90071992547409.93", "9007199254740993, 1", '{"id":9007199254740993}'],
  ]);
});

test("a file starts with the mark that tells Excel it is UTF-8", () => {
  expect([...Buffer.from(csvHeader(["库"]))]).toEqual([
    0xef, 0xbb, 0xbf, 0x22, 0xe5, 0xba, 0x93, 0x22, 13, 10,
  ]);
});

test("no header or cell reads back as a formula, and no text is lost", () => {
  const piece = fc.oneof(
    fc.constantFrom(...SIGNS, ...BLANKS, '"', ",", ";", "'", "发票"),
    fc.string({ unit: "grapheme", maxLength: 2 }),
  );
  const text = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(""));
  const row = fc.array(text, { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(row, fc.array(row, { maxLength: 4 }), (header, rows) => {
      const given = [header, ...rows].flat();
      const found = read(csvHeader(header) + csvRows(rows), { delimiter: [",", ";", "\t"] }).flat();
      expect(found).toHaveLength(given.length);
      for (const [at, value] of found.entries()) {
        expect([given[at], `'${given[at]}`]).toContain(value);
        expect(value).not.toMatch(/^[\t\r]/);
        expect(value.trimStart().normalize("NFKC")).not.toMatch(/^[=+\-@]/);
      }
    }),
    { seed: 7, numRuns: 500 },
  );
});

test("a file's name is safe in a header", () => {
  expect(csvFileName('/skills/get_order"\r\n/versions', new Date(0))).toBe(
    "skills-get_order-versions-1970-01-01.csv",
  );
});
