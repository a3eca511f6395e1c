import type { Readable } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import { HIDDEN } from "@/lib/connectors/kind";
import type { Scrub } from "@/lib/platform/scrub";
import { shorten } from "@/lib/platform/shorten";
import { eachLine, type Line } from "./each-line";

export const MAX_JOURNAL_CHARACTERS = 32_000;
const MAX_LINE_BYTES = 64_000;
const SHOWN_OF_LINE = 2_000;
const LOGIN = /(?<=:\/\/)[^\s/@]+(?=@)/g;

/** The latest of what a command's processes printed beside their answers, with no secret. */
export class Journal {
  readonly #scrub: Scrub;
  readonly #outer: Journal | undefined;
  #text = "";

  /** `outer` gets each line too. */
  constructor(scrub: Scrub, outer?: Journal) {
    this.#outer = outer;
    this.#scrub = scrub;
  }

  get text(): string {
    const excess = this.#text.length - MAX_JOURNAL_CHARACTERS;
    return excess > 0 ? this.#text.slice(this.#text.indexOf("\n", excess) + 1) : this.#text;
  }

  add({ text, cut }: Line): void {
    const clean = this.#scrub(stripVTControlCharacters(text)).replace(LOGIN, HIDDEN).trimEnd();
    // Half a secret is not recognised, so the word at a cut goes too.
    const line = cut ? `${clean.slice(0, clean.lastIndexOf(" ") + 1)}…` : clean;
    this.#outer?.add({ text: line });
    this.#text += `${shorten(line, SHOWN_OF_LINE)}\n`;
    if (this.#text.length > 2 * MAX_JOURNAL_CHARACTERS) this.#text = this.text;
  }

  /** Resolves when the stream has ended. */
  async follow(stream: Readable): Promise<void> {
    let bytes = 0;
    const meter = {
      add: (more: number): void => {
        bytes += more;
        if (bytes > MAX_LINE_BYTES) throw new RangeError("The line is too long.");
      },
      reset: (): void => {
        bytes = 0;
      },
    };
    for await (const line of eachLine(stream, meter)) this.add(line);
  }
}
