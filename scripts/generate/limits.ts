import { LIMIT_LINES } from "./limit-lines";

export const cellsOf = (lines: string): string[][] =>
  lines
    .trim()
    .split("\n")
    .map((line) => line.split(" | "));

export function limitTables(): string {
  return Object.entries(LIMIT_LINES)
    .map(([area, lines]) => {
      const rows = cellsOf(lines).map((cells) => `| ${cells.slice(0, 3).join(" | ")} |`);
      return [`## ${area}\n`, "| What | Limit | Past it |", "| - | - | - |", ...rows].join("\n");
    })
    .join("\n\n");
}
