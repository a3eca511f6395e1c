import { NodeHtmlMarkdown } from "node-html-markdown";
import { parse } from "node-html-parser";
import { parseUrl } from "@/lib/skills/parse-url";

const NOT_CONTENT =
  "script, style, noscript, template, svg, iframe, nav, footer, [hidden], [aria-hidden=true]";
const INVISIBLE_STYLE = /display\s*:\s*none|visibility\s*:\s*hidden/i;

/** The part of a page that a person would read. `pageUrl` makes its links absolute. */
export function htmlToMarkdown(html: string, pageUrl?: string): string {
  const page = parse(html);
  const title = page.querySelector("title")?.text.trim();
  for (const element of page.querySelectorAll(`head, title, ${NOT_CONTENT}`)) element.remove();
  for (const element of page.querySelectorAll("[style]")) {
    if (INVISIBLE_STYLE.test(element.getAttribute("style") ?? "")) element.remove();
  }
  for (const attribute of ["href", "src"]) {
    for (const element of page.querySelectorAll(`[${attribute}]`)) {
      const target = element.getAttribute(attribute) ?? "";
      if (/^\s*(javascript|data):/i.test(target)) element.removeAttribute(attribute);
      else element.setAttribute(attribute, parseUrl(target, pageUrl)?.href ?? target);
    }
  }
  const content = page.querySelector("main") ?? page.querySelector("body") ?? page;
  const markdown = NodeHtmlMarkdown.translate(content.innerHTML.replace(/<!doctype[^>]*>/i, ""), {
    bulletMarker: "-",
  });
  return title && !content.querySelector("h1") ? `# ${title}\n\n${markdown}` : markdown;
}
