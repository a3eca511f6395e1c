import { parse } from "csv-parse/sync";
import { messageOf } from "@/lib/platform/failure";
import { Refusal } from "@/lib/platform/refusal";

export type Row = { line: number; fields: Record<string, unknown> };

type Parsed = { record: string[]; info: { lines: number } };

const DELIMITERS = [",", ";", "\t", "|"];
/** A title or a note may stand above the header. */
const LINES_TO_HEADER = 20;
const LENIENT = { relax_column_count: true, relax_quotes: true, ltrim: true };

export function fieldName(written: string): string {
  return written
    .normalize("NFKC")
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");
}

function findHeader(lines: string[]): { at: number; delimiter: string; names: string[] } {
  for (const [at, line] of lines.slice(0, LINES_TO_HEADER).entries()) {
    for (const delimiter of DELIMITERS) {
      const names = line.split(delimiter).map((cell) => fieldName(cell.replaceAll('"', "")));
      if (names.length > 1 && names.some((name) => name === "request" || name === "query"))
        return { at, delimiter, names };
    }
  }
  throw new Refusal(422, "case.no_header");
}

/** The rows of a CSV file under its header. A cell that is empty is null. */
export function readCaseTable(text: string): Row[] {
  const lines = text.split("\n");
  const { at, delimiter, names } = findHeader(lines);
  const twice = names.find((name, place) => name && names.indexOf(name) < place);
  if (twice) throw new Refusal(422, "case.column_twice", { name: twice });
  let records: Parsed[];
  try {
    // Blank lines in place of the header keep the numbers of the others.
    const body = "\n".repeat(at + 1) + lines.slice(at + 1).join("\n");
    records = parse(body, { ...LENIENT, delimiter, info: true }) as unknown as Parsed[];
  } catch (error) {
    throw new Refusal(422, "case.not_csv", { cause: messageOf(error) });
  }
  const lastNeeded = names.findLastIndex((name) =>
    ["request", "query", "skill", "should_trigger"].includes(name),
  );
  return records.flatMap(({ record, info: { lines: line } }) => {
    // Our own export puts a quote before what a spreadsheet would take for a formula.
    const cells = record.map((cell) => cell.trim().replace(/^'(?=[=+\-@])/, ""));
    const isHeader = names.every((name, place) => fieldName(cells[place] ?? "") === name);
    if (isHeader || cells.every((cell) => cell === "")) return [];
    if (cells.length <= lastNeeded || cells.slice(names.length).some(Boolean))
      throw new Refusal(422, "case.other_cell_count", { line, count: cells.length, expected: names.length });
    return { line, fields: Object.fromEntries(names.map((name, place) => [name, cells[place] || null])) };
  });
}
