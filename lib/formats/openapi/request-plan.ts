import type { JsonObject } from "@/lib/platform/json";
import type { FieldStyle } from "@/lib/skills/steps/http-styles";
import type { SchemaCopier } from "./copy-schemas";
import type { InputFields } from "./input-fields";

/** One operation on its way to an input schema and an `http` step. */
export type RequestPlan = {
  schemas: SchemaCopier;
  input: InputFields;
  query: JsonObject;
  headers: JsonObject;
  /** By place, such as `query.tags`. */
  styles: Record<string, FieldStyle>;
  /** The places that say `allowReserved`. */
  reserved: string[];
  /** By field of a multipart body. */
  partTypes: Record<string, string>;
  warnings: string[];
};
