import type { ReactNode } from "react";
import type { SectionProps } from "@/components/skills/editor/section";
import { SchemaBuilder } from "@/components/skills/schema-builder/schema-builder";

export function SchemasSection({ draft, change, ...shared }: SectionProps): ReactNode {
  return (
    <>
      <SchemaBuilder
        {...shared}
        title="Input"
        description="The arguments that the model fills in. Each call is checked against them."
        path="input_schema"
        node={draft.input_schema}
        onChange={(input_schema) => input_schema && change({ input_schema })}
      />
      <SchemaBuilder
        {...shared}
        optional
        title="Output"
        description="Where it lists fields, any others are removed from the result."
        path="output_schema"
        node={draft.output_schema}
        onChange={(output_schema) => change({ output_schema })}
      />
    </>
  );
}
