import { randomUUID } from "node:crypto";

export type Part = { name: string; content: Buffer; filename?: string; type?: string };

function quoted(text: string): string {
  return `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;
}

/** `FormData` can give a part a type only by making it a file, and it rewrites the line breaks of text. */
export function writeMultipart(parts: Part[]): { body: Buffer; contentType: string } {
  const boundary = `skillyard-${randomUUID()}`;
  const pieces = parts.flatMap(({ name, content, filename, type }) => {
    const file = filename === undefined ? "" : `; filename=${quoted(filename)}`;
    const head = [
      `--${boundary}`,
      `Content-Disposition: form-data; name=${quoted(name)}${file}`,
      ...(type ? [`Content-Type: ${type}`] : []),
    ];
    return [Buffer.from(`${head.join("\r\n")}\r\n\r\n`), content, Buffer.from("\r\n")];
  });
  return {
    body: Buffer.concat([...pieces, Buffer.from(`--${boundary}--\r\n`)]),
    contentType: `multipart/form-data; boundary=${boundary}`,
  };
}
