import { RE2JS } from "re2js";

const UNICODE_SPACES = String.raw`\s\v\p{Z}\x{feff}`;

export function compileLinear(pattern: string): RE2JS | undefined {
  if (/\\[1-9k]|\[\^?\]/.test(pattern)) return undefined;
  try {
    return RE2JS.compile(widenSpaces(RE2JS.translateRegExp(withoutPythonAnchors(pattern))));
  } catch {
    return undefined;
  }
}

export function compileNative(pattern: string): RegExp | undefined {
  const source = withoutPythonAnchors(pattern).replaceAll("(?P<", "(?<");
  const ignoresCase = source.startsWith("(?i)");
  // Unicode mode refuses needless escapes such as `\-`, which real schemas are full of.
  for (const flags of ["u", ""]) {
    try {
      return ignoresCase ? new RegExp(source.slice(4), `${flags}i`) : new RegExp(source, flags);
    } catch {}
  }
  return undefined;
}

function withoutPythonAnchors(pattern: string): string {
  return pattern.replace(/\\./gs, (pair) => ({ "\\A": "^", "\\Z": "$", "\\z": "$" })[pair] ?? pair);
}

/** In JSON Schema `\s` covers Unicode spaces. In RE2 it is ASCII only. */
function widenSpaces(pattern: string): string {
  let inClass = false;
  return pattern.replace(/\\.|\[:\w+:\]|[[\]]/gs, (token) => {
    if (token === "[" || token === "]") inClass = token === "[";
    if (token === "\\s") return inClass ? String.raw`\v\p{Z}\x{feff}\s` : `[${UNICODE_SPACES}]`;
    return token === "\\S" && !inClass ? `[^${UNICODE_SPACES}]` : token;
  });
}
