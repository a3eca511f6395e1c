import { attempt } from "es-toolkit";
import { EVENT_ID, type Event, parseEvents, SCALAR_STYLE, YAMLException } from "js-yaml";
import { MAX_DATA_DEPTH } from "./limits";
import { lineAt } from "./unreadable";

/** Pasted text has these, and the parser would refuse them. */
const UNPRINTABLE = /(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;
const CLOSER = /^ *[\]}]/gm;
const MAX_LINES_BACK = 20;
const LEFT_OPEN = "A quote or a bracket is left open, or its lines are not indented";

/** `line` is counted from 1. */
export class YamlFault extends Error {
  readonly line: number;

  constructor(message: string, line: number) {
    super(message);
    this.line = line;
  }
}

/** Events hold only offsets, so a value is still read with the characters that the parser did not see. */
function parse(text: string): [YAMLException, null] | [null, Event[]] {
  // It takes a tab between brackets for indentation.
  const seen = text.replace(UNPRINTABLE, "_").replace(/\S.*/g, (line) => line.replaceAll("\t", " "));
  return attempt<Event[], YAMLException>(() => parseEvents(seen, { maxDepth: 2 * MAX_DATA_DEPTH }));
}

/** The parser notices an open quote, or text that runs on into a colon, only on a later line than it began. */
function faultOf(text: string, { reason, mark }: YAMLException): YamlFault {
  const upToFault = text.slice(0, mark?.position);
  const lines = upToFault.split("\n");
  const faultAbove = (line: number): string | undefined =>
    parse(lines.slice(0, line - 1).join("\n"))[0]?.reason;
  const earlier = faultAbove(lines.length);
  if (!earlier) {
    const last = parse(upToFault)[1]?.findLast((event) => event.type === EVENT_ID.SCALAR);
    const runsOn = last?.style === SCALAR_STYLE.PLAIN && lineAt(text, last.valueEnd) === lines.length;
    return new YamlFault(reason, runsOn ? lineAt(text, last.valueStart) : lines.length);
  }
  let began = lines.length - 1;
  while (lines.length - began < MAX_LINES_BACK && faultAbove(began)) began--;
  // A fault inside a list or map is where it was noticed, unless the bracket only begins a line of prose.
  const isInside = earlier.includes("flow") && !(began > 1 && /^[[{]/.test(lines[began - 1] ?? ""));
  return new YamlFault(
    reason === "deficient indentation" ? LEFT_OPEN : reason,
    isInside ? lines.length : began,
  );
}

function eventsOf(text: string): Event[] {
  const [error, events] = parse(text);
  if (!error) return events;
  throw error instanceof YAMLException ? faultOf(text, error) : error;
}

/** People close a bracket right under its key, as in JSON, where YAML wants it further in. Blocks of text stay. */
function indentClosers(written: string): string {
  const text = written.replace(CLOSER, " $&");
  let [mended, from] = ["", 0];
  for (const event of eventsOf(text)) {
    if (event.type !== EVENT_ID.SCALAR || event.style < SCALAR_STYLE.LITERAL_BLOCK) continue;
    const block = text.slice(event.valueStart, event.valueEnd).replace(CLOSER, (line) => line.slice(1));
    mended += text.slice(from, event.valueStart) + block;
    from = event.valueEnd;
  }
  return mended + text.slice(from);
}

/** The parser's events, and the text that their offsets are in, which has the same lines. Throws a `YamlFault`. */
export function yamlEvents(written: string): { text: string; events: Event[] } {
  const [, events] = parse(written);
  if (events) return { text: written, events };
  const text = indentClosers(written);
  return { text, events: eventsOf(text) };
}
