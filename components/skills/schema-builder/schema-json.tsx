import type { ReactNode } from "react";
import { isSchema } from "@/lib/skills/schemas/schema";
import { JsonField } from "./json-field";
import type { NodeProps } from "./node-props";

export function SchemaJson({ onChange, ...props }: NodeProps & { hint?: string }): ReactNode {
  return (
    <JsonField
      {...props}
      label="JSON Schema"
      refuse={(value) => !isSchema(value) && 'Use an object, such as { "type": "string" }.'}
      onChange={(value) => onChange(value ?? {})}
    />
  );
}
