import { extractText, getDocumentProxy } from "unpdf";
import { decodeDocument } from "@/lib/formats/text/decode-document";
import { messageOf } from "@/lib/platform/failure";
import { htmlToMarkdown } from "./html-to-markdown";

export const MAX_PDF_PAGES = 500;

export type ExtractJob =
  { html: string; url?: string } | { bytes: Uint8Array; name: string; mediaType: string };

export type Extracted = { text: string } | { problem: string };

async function readPdf(bytes: Uint8Array): Promise<Extracted> {
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    if (pdf.numPages > MAX_PDF_PAGES) return { problem: `The PDF has more than ${MAX_PDF_PAGES} pages.` };
    const text = (await extractText(pdf)).text.join("\n\n").trim();
    return text ? { text } : { problem: "The PDF holds no text. It may be a scan, which needs OCR first." };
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
  if (text === undefined)
    return { problem: "It is neither a PDF nor text in UTF-8. Save it as one of those." };
  return { text: isPage ? htmlToMarkdown(text) : text };
}

export default function extract(job: ExtractJob): Promise<Extracted> {
  return read(job).catch((error: unknown) => ({
    problem: `Cannot read it as a PDF, or as HTML or text in UTF-8: ${messageOf(error)}`,
  }));
}
