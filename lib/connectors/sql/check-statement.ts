import { Failure } from "@/lib/platform/failure";

const QUERIES = ["select", "with", "values", "table", "show", "explain"];
const CHANGES = [
  ...["insert", "update", "delete", "merge", "truncate", "create", "alter", "drop"],
  ...["call", "do", "refresh", "comment", "analyze", "grant", "revoke"],
];

/** A comment inside a comment does not match, so such a statement is refused and never misread. */
const PREAMBLE = /[\s(]+|--[^\r\n]*|\/\*(?:(?!\/\*).)*?\*\//sy;

function firstWord(query: string): string {
  let start = 0;
  for (PREAMBLE.lastIndex = 0; PREAMBLE.test(query); ) start = PREAMBLE.lastIndex;
  return /^\w*/.exec(query.slice(start))?.[0].toLowerCase() ?? "";
}

export function wouldWrite(): Failure {
  return new Failure("denied", "sql.would_write");
}

/** The transaction is what holds a read to reading. This keeps out what acts outside one, such as COPY or COMMIT. */
export function checkStatement(query: string, reads: boolean): void {
  const word = firstWord(query);
  if (QUERIES.includes(word)) return;
  if (!CHANGES.includes(word)) {
    const examples = reads ? "SELECT or WITH" : "SELECT, INSERT, UPDATE or DELETE";
    throw new Failure("business", "sql.bad_statement", { examples });
  }
  if (reads) throw wouldWrite();
}
