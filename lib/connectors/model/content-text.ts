import { isJsonObject, type Json } from "@/lib/platform/json";

/** What a model says aloud. Some give `content` as a list of parts, with their thinking among them. */
export function contentText(content: Json | undefined): string {
  if (Array.isArray(content)) return content.map(contentText).join("");
  if (!isJsonObject(content)) return typeof content === "string" ? content : "";
  const isSpoken = ["text", "output_text"].includes(String(content.type ?? "text"));
  return isSpoken && typeof content.text === "string" ? content.text : "";
}
