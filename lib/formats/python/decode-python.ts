import { attempt } from "es-toolkit";

const COOKIE = /^(?:[^\n]*\n)??[ \t\f]*#[^\n]*?coding[:=][ \t]*([-\w.]+)/;
/** Python's names for encodings that the web calls otherwise. */
const LABELS = new Map(
  Object.entries({
    "latin-1": "latin1",
    "iso-latin-1": "latin1",
    cp932: "shift_jis",
    "shift-jis": "shift_jis",
    cp936: "gbk",
    cp949: "euc-kr",
    cp950: "big5",
    "mac-roman": "macintosh",
  }),
);

/** A Python file in the encoding that its first or second line names. */
export function decodeByCookie(bytes: Uint8Array): string | undefined {
  const name = COOKIE.exec(Buffer.from(bytes.subarray(0, 1_000)).toString("latin1"))?.[1]
    ?.toLowerCase()
    .replaceAll("_", "-");
  if (!name) return undefined;
  return (
    attempt(() => new TextDecoder(LABELS.get(name) ?? name, { fatal: true }).decode(bytes))[1] ?? undefined
  );
}
