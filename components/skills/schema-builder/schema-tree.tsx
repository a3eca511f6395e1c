import { Plus } from "lucide-react";
import { type ComponentProps, type ReactNode, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { isJsonObject, type JsonObject } from "@/lib/platform/json";
import { fieldsOf, type SchemaField, unusedName, withFields } from "./edit-fields";
import { FieldActions } from "./field-actions";
import { FieldName } from "./field-name";
import { kindOf } from "./kinds";
import type { NodeProps } from "./node-props";
import { NodeRow } from "./node-row";

const NESTED = "ml-3 border-l pl-2";

export function RowTitle({ children }: { children: ReactNode }): ReactNode {
  return <p className="truncate px-1 text-muted leading-8">{children}</p>;
}

/** A schema's row, with its fields or its items below. */
export function SchemaTree({ label, name, actions, ...props }: ComponentProps<typeof NodeRow>): ReactNode {
  const { node, onChange, path } = props;
  const kind = kindOf(node);
  return (
    <div className="flex flex-col gap-2">
      <NodeRow label={label} name={name} actions={actions} {...props} />
      {kind === "object" && isJsonObject(node) && (
        <div className={NESTED}>
          <FieldList {...props} node={node} owner={label} />
        </div>
      )}
      {kind === "array" && isJsonObject(node) && (
        <div className={NESTED}>
          <SchemaTree
            {...props}
            label={`${label} item`}
            name={<RowTitle>Each item</RowTitle>}
            path={`${path}.items`}
            node={node.items ?? {}}
            onChange={(items) => onChange({ ...node, items })}
          />
        </div>
      )}
    </div>
  );
}

export function FieldList({
  node,
  onChange,
  path,
  owner,
  ...shared
}: NodeProps<JsonObject> & { owner: string }): ReactNode {
  const fields = fieldsOf(node);
  const setFields = (next: SchemaField[]): void => onChange(withFields(node, next));
  const [added, setAdded] = useState<number>();
  // A row keeps its key through a rename, and so its focus.
  const keys = useRef({ next: 0, byName: new Map<string, number>() }).current;

  function keyOf(name: string): number {
    const key = keys.byName.get(name) ?? keys.next++;
    keys.byName.set(name, key);
    return key;
  }

  function rename(index: number, field: SchemaField, name: string): void {
    keys.byName.set(name, keyOf(field.name)).delete(field.name);
    setFields(fields.with(index, { ...field, name }));
  }

  function add(): void {
    const name = unusedName(fields);
    setAdded(keyOf(name));
    setFields([...fields, { name, schema: { type: "string" }, required: false }]);
  }

  return (
    <div className="flex flex-col gap-2">
      {fields.map((field, index) => (
        <SchemaTree
          key={keyOf(field.name)}
          {...shared}
          label={field.name}
          path={`${path}.properties.${field.name}`}
          node={field.schema}
          onChange={(schema) => setFields(fields.with(index, { ...field, schema }))}
          name={
            <FieldName
              name={field.name}
              path={`${path}.properties.${field.name}`}
              isNew={keyOf(field.name) === added}
              isTaken={(name) => fields.some((other) => other.name === name)}
              onRename={(name) => rename(index, field, name)}
              readOnly={shared.readOnly}
            />
          }
          actions={
            <FieldActions
              field={field}
              index={index}
              fields={fields}
              onChange={setFields}
              readOnly={shared.readOnly}
            />
          }
        />
      ))}
      {fields.length === 0 && shared.readOnly && <p className="px-1 text-muted">No fields.</p>}
      {!shared.readOnly && (
        <Button
          size="sm"
          variant="ghost"
          icon={<Plus />}
          className="self-start"
          aria-label={`Add field to ${owner}`}
          onClick={add}
        >
          Add field
        </Button>
      )}
    </div>
  );
}
