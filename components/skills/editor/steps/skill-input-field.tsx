import type { ReactNode } from "react";
import { inputSchemaAction } from "@/app/(console)/skills/step-actions";
import {
  type EditorProps,
  pathTo,
  useProblemAt,
  useProblemWithin,
} from "@/components/schema-form/form-context";
import { FormOrJson } from "@/components/schema-form/form-or-json";
import { fieldOf, unlessEmpty, withField } from "@/components/schema-form/json-fields";
import { inputFieldsOf } from "@/components/schema-form/schema-form";
import { type ShapeField, shapeOf } from "@/components/schema-form/shape";
import { FieldsEditor } from "@/components/schema-form/value-editor";
import { ValueField } from "@/components/schema-form/value-field";
import { Field } from "@/components/ui/field";
import type { Json, JsonObject } from "@/lib/platform/json";
import { TemplateInput } from "./template-input";
import { useLookup } from "./use-lookup";

function Argument({ field, ...editor }: EditorProps<Json | undefined> & { field: ShapeField }): ReactNode {
  const { label, path, value = "", onChange } = editor;
  const error = useProblemWithin(path);
  const hint = shapeOf(field.schemas).description;
  if (typeof value !== "string") return <ValueField {...editor} hint={hint} />;
  return (
    <Field label={label} hint={hint} error={error} optional={!field.required}>
      <TemplateInput label={label} value={value} onChange={(text) => onChange(text || undefined)} />
    </Field>
  );
}

/** A template for each field that the other skill takes. */
export function SkillInputField({
  skill,
  ...props
}: EditorProps<JsonObject, Json | undefined> & { skill: string }): ReactNode {
  const { path, value } = props;
  const schema = useLookup(inputSchemaAction, skill);
  const fields = schema ? inputFieldsOf(schema) : [];
  const editor = { ...props, onChange: (input: Json) => props.onChange(unlessEmpty(input as JsonObject)) };
  return (
    <FormOrJson {...editor} objectOnly error={useProblemAt(path)}>
      <div className="ml-1 flex flex-col gap-3 border-l py-1 pl-3">
        {fields.map((field) => (
          <Argument
            key={field.key}
            field={field}
            label={field.key}
            path={pathTo(path, field.key)}
            value={fieldOf(value, field.key)}
            onChange={(argument) => editor.onChange(withField(value, field.key, argument))}
          />
        ))}
        <FieldsEditor {...editor} except={fields.map(({ key }) => key)} />
      </div>
    </FormOrJson>
  );
}
