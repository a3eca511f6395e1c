import { type ReactNode, useState } from "react";
import { readJson } from "@/components/skills/editor/read-json";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/textarea";
import type { JsonObject } from "@/lib/platform/json";
import { sameJson } from "@/lib/platform/json";
import { extendSchema, inferSchema } from "./infer-schema";
import { KIND_LABELS, kindOf } from "./kinds";

type Props = { schema: JsonObject; onChange: (schema: JsonObject) => void; onClose: () => void };

export function SampleDialog({ schema, onChange, onClose }: Props): ReactNode {
  const [text, setText] = useState("");
  const [error, setError] = useState<string>();

  function apply(): string | undefined {
    const read = readJson(text);
    if (read.error !== undefined) return read.error;
    const inferred = inferSchema([read.value]);
    const [kind = "any", found = "any"] = [kindOf(schema), kindOf(inferred)];
    if (kind !== "any" && kind !== found) {
      return `The schema's type is ${KIND_LABELS[kind]}, and the sample's is ${KIND_LABELS[found]}. Paste one of the same type.`;
    }
    const extended = extendSchema(schema, inferred) as JsonObject;
    if (sameJson(extended, schema)) return "The sample has no field that the schema lacks.";
    onChange(extended);
    onClose();
    return undefined;
  }

  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="lg"
      title="Add fields from a sample"
      description="Paste a typical value. Its fields are added with their types, and the ones you have stay as they are."
      onSubmit={() => setError(apply())}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            Add fields
          </Button>
        </>
      }
    >
      <Field label="Sample JSON" error={error} hint="The values themselves are not kept.">
        <Textarea
          mono
          rows={12}
          value={text}
          placeholder={'{ "order_id": "A-1001", "placed_on": "2025-03-14" }'}
          onChange={({ target }) => setText(target.value)}
        />
      </Field>
    </Dialog>
  );
}
