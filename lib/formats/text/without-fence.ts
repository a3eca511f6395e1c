/** A file that was pasted from a chat, less the code fence around all of it. Its lines keep their numbers. */
export function withoutFence(text: string): string {
  const end = text.trimEnd();
  const opening = /^\s*```\w*[ \t]*(?=\r?\n)/.exec(end)?.[0];
  if (opening === undefined || !end.endsWith("\n```")) return text;
  return opening.replace(/[^\n]/g, "") + end.slice(opening.length, -3);
}
