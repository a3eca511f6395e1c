import { javascript } from "@codemirror/lang-javascript";
import { json } from "@codemirror/lang-json";
import { markdown } from "@codemirror/lang-markdown";
import { python } from "@codemirror/lang-python";
import { PostgreSQL, sql } from "@codemirror/lang-sql";
import type { LanguageSupport } from "@codemirror/language";

export type CodeLanguage = "json" | "typescript" | "python" | "markdown" | "sql" | "text";

/** Undefined for plain text, and for a language that has no grammar here. */
export function languageSupport(language: string): LanguageSupport | undefined {
  if (language === "json") return json();
  if (language === "typescript") return javascript({ typescript: true });
  if (language === "python") return python();
  if (language === "markdown") return markdown();
  if (language === "sql") return sql({ dialect: PostgreSQL });
  return undefined;
}
