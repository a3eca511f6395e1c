import { type Code, CodedError, inWords, type Message } from "@/lib/platform/message";

/** A fault in a skill's files. The message is for their author. */
export class Unreadable<C extends Code = never> extends CodedError<C> {}

export type Warn = (message: string) => void;

export function unreadableAt(file: string, line: number, { code, message }: Message): Unreadable {
  return new Unreadable({ code, message: inWords("file.at_line", { file, line, message }) });
}

/** Counted from 1. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}
