export const CSV_TYPE = "text/csv; charset=utf-8";

export const MAX_EXPORT_ROWS = 100_000;

/** The last row of a file that reached the limit. By then the answer has begun, and cannot be refused. */
export const CUT_NOTICE = `This export stopped at its limit of ${MAX_EXPORT_ROWS.toLocaleString("en")} rows. Narrow the filters to get the rest.`;

export function csvFileName(title: string, at: Date): string {
  const words = title.toLowerCase().match(/[a-z0-9_]+/g) ?? ["table"];
  return `${words.join("-")}-${at.toISOString().slice(0, 10)}.csv`;
}
