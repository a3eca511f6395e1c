import { extractText, getDocumentProxy } from "unpdf";
import { decodeDocument } from "@/lib/formats/text/decode-document";
import { messageOf } from "@/lib/platform/failure";
import { type Message, say } from "@/lib/platform/message";
import { htmlToMarkdown } from "./html-to-markdown";

export const MAX_PDF_PAGES = 500;

export type ExtractJob =
  { html: string; url?: string } | { bytes: Uint8Array; name: string; mediaType: string };

export type Extracted = { text: string } | { problem: Message };

async function readPdf(bytes: Uint8Array): Promise<Extracted> {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    if (pdf.numPages > MAX_PDF_PAGES)
      return { problem: say("extract.too_many_pages", { max: MAX_PDF_PAGES }) };
    const text = (await extractText(pdf)).text.join("\n\n").trim();
    return text ? { text } : { problem: say("extract.no_text") };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

async function read(job: ExtractJob): Promise<Extracted> {
  if ("html" in job) return { text: htmlToMarkdown(job.html, job.url) };
  const { bytes, name, mediaType } = job;
  if (/\.pdf$/i.test(name) || Buffer.from(bytes.subarray(0, 5)).toString() === "%PDF-") return readPdf(bytes);
  const isPage = /\.html?$/i.test(name) || mediaType.includes("html");
  const text = decodeDocument(bytes, isPage ? mediaType.replace(/^[^;]*/, "text/html") : mediaType);
  if (text === undefined) return { problem: say("extract.unknown_format") };
  return { text: isPage ? htmlToMarkdown(text) : text };
}

export default function extract(job: ExtractJob): Promise<Extracted> {
  return read(job).catch((error: unknown) => ({
    problem: say("extract.unreadable", { reason: messageOf(error) }),
  }));
}
