import { readNumber } from "@/lib/platform/long-number";
import type { Sheet } from "./export-button";
import type { Column } from "./table-column";

function wordsIn(node: Node): string[] {
  if (node instanceof HTMLTimeElement) return [node.dateTime];
  if (node instanceof SVGElement) return [node.ariaLabel ?? ""];
  if (node instanceof Element && node.ariaHidden === "true") return [];
  // React splits one run of text into several nodes, so only elements are set apart by spaces.
  if (node instanceof Element) return [" ", ...[...node.childNodes].flatMap(wordsIn), " "];
  return node instanceof Text ? [node.data] : [];
}

/** What a cell shows, with exact times, and with a plain number as a number. */
function shownIn(cell: Element | undefined): unknown {
  const text = cell ? wordsIn(cell).join("").replace(/\s+/g, " ").trim() : "";
  if (text === "" || text === "–") return null;
  return /^-?(0|[1-9]\d{0,2}(,\d{3})*)(\.\d*[1-9])?$/.test(text)
    ? readNumber(text.replaceAll(",", ""))
    : text;
}

function fieldOf(row: unknown, name: string): unknown {
  const value = (row as Record<string, unknown>)[name];
  const parts = Array.isArray(value) ? value : [value];
  return parts.some((part) => typeof part === "object") ? undefined : value;
}

/** A column exports what its `csv` gives, else the row's plain field of the same name, else what it shows. */
export function tableSheet<Row>(columns: Column<Row>[], rows: Row[], table: Element | null): Sheet {
  const fields = columns.flatMap(
    ({ id, header, hideHeader, csv }): [string, (row: Row, at: number) => unknown][] => {
      if (typeof csv === "function") return [[header, csv]];
      if (csv) return Object.entries(csv);
      if (csv === false || hideHeader) return [];
      const cells = table?.querySelectorAll(`:scope > tbody > tr > [data-column="${CSS.escape(id)}"]`);
      return [[header, (row, at) => fieldOf(row, id) ?? shownIn(cells?.[at])]];
    },
  );
  return {
    header: fields.map(([header]) => header),
    rows: rows.map((row, at) => fields.map(([, read]) => read(row, at))),
  };
}
