import MarkdownIt from "markdown-it";

export type Line = {
  text: string;
  /** 1 to 6 for a heading, else 0. */
  heading: number;
  /** How many lists it is inside. */
  depth: number;
  /** It carries on the paragraph of the line before. */
  continues: boolean;
};

const blocks = new MarkdownIt({ html: true }).disable("inline");
const blocksWithoutTables = new MarkdownIt({ html: true }).disable(["inline", "table"]);

/** Some runs of lines take the parser more than linear time. */
export const MAX_LINES = 5_000;
/** The parser fills each short row up to its table's width, so a little text can make millions of cells. */
const MAX_CELLS = 200_000;

function parseBlocks(markdown: string): ReturnType<MarkdownIt["parse"]> {
  const lines = markdown.replace(/[\u00a0\u3000]/g, " ").split(/\r\n?|\n/, MAX_LINES);
  const mayBeHuge = lines.some((line) => line.split("|").length * lines.length > MAX_CELLS);
  return (mayBeHuge ? blocksWithoutTables : blocks).parse(lines.join("\n"), {});
}

/** The lines that a reader would see, without code blocks, comments, list markers and tables' header rows. */
export function markdownLines(markdown: string): Line[] {
  const lines: Line[] = [];
  let depth = 0;
  let cells: string[] = [];
  const tokens = parseBlocks(markdown);
  for (const [index, { type, nesting, content }] of tokens.entries()) {
    if (type.startsWith("list_item")) depth += nesting;
    if (type === "tr_close" && cells.length > 0) {
      lines.push({ text: cells.filter(Boolean).join(" — "), heading: 0, depth: depth + 1, continues: false });
      cells = [];
    }
    const tag = type === "inline" ? (tokens[index - 1]?.tag ?? "") : "th";
    if (tag === "td") cells.push(content);
    if (tag === "td" || tag === "th") continue;
    const heading = Number(/^h(\d)$/.exec(tag)?.[1] ?? 0);
    for (const [number, text] of content.split("\n").entries())
      lines.push({ text: text.trim(), heading, depth, continues: number > 0 });
  }
  return lines;
}
