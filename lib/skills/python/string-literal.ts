const ESCAPE =
  /\\(?:([0-7]{1,3})|x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|(.))/gs;
const SIMPLE: Record<string, string> = {
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/** The letters before a literal's quotes, the length of all that opens it, and of what closes it. */
export function quotesOf(literal: string): { prefix: string; opening: number; closing: number } {
  const [opener = "", prefix = "", quotes = ""] = /^(\w*)("""|'''|"|')/.exec(literal) ?? [];
  return { prefix: prefix.toLowerCase(), opening: opener.length, closing: quotes.length };
}

/** What the text between a literal's quotes stands for. */
export function unescaped(text: string, prefix: string): string {
  const single = prefix.includes("f") ? text.replace(/([{}])\1/g, "$1") : text;
  if (prefix.includes("r")) return single;
  return single.replace(ESCAPE, (whole, octal, byte, short, long, other) => {
    if (other) return SIMPLE[other] ?? whole;
    return String.fromCodePoint(
      octal ? Number.parseInt(octal, 8) : Number.parseInt(byte ?? short ?? long, 16),
    );
  });
}
