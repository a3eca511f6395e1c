import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { IconButton } from "@/components/ui/icon-button";
import { Select } from "@/components/ui/select";
import { isJsonObject, type Json, type JsonObject } from "@/lib/platform/json";
import { pluralize } from "@/lib/platform/pluralize";
import { ErrorLine } from "./field-group";
import { type EditorProps, pathTo, useProblemAt } from "./form-context";
import { freeName, withField, withFieldRenamed } from "./json-fields";
import { NameField } from "./name-field";
import { ScalarEditor } from "./scalar-editor";
import { asKind, blankLike, kindOf, VALUE_KINDS, type ValueKind } from "./value-kinds";

/** Past this many, rows would hold up the page. */
const MAX_ROWS = 100;

type Props = EditorProps & { lead?: ReactNode; onRemove?: () => void };

/** Edits any JSON value as a tree of rows, with no schema. */
export function ValueEditor({ lead, onRemove, ...editor }: Props): ReactNode {
  const { label, path, value, onChange } = editor;
  const problem = useProblemAt(path);
  const [setAside, setSetAside] = useState<Partial<Record<ValueKind, Json>>>({});
  const isGroup = typeof value === "object" && value !== null;
  const size = isGroup ? Object.keys(value).length : 0;

  function changeKind(kind: ValueKind): void {
    setSetAside({ ...setAside, [kindOf(value)]: value });
    onChange(setAside[kind] ?? asKind(value, kind));
  }

  return (
    <div className="flex min-w-0 flex-col gap-1.5">
      <div className="flex flex-wrap items-start gap-1.5">
        {lead}
        <Field label={`Type of ${label}`} hideLabel className="w-26">
          <Select value={kindOf(value)} onChange={({ target }) => changeKind(target.value as ValueKind)}>
            {Object.entries(VALUE_KINDS).map(([kind, name]) => (
              <option key={kind} value={kind}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
        {isGroup ? (
          <span className="flex-1 px-1 text-muted text-xs leading-8">
            {pluralize(size, Array.isArray(value) ? "item" : "field")}
          </span>
        ) : (
          <ScalarEditor {...editor} />
        )}
        {onRemove && <IconButton label={`Remove ${label}`} icon={<X />} onClick={onRemove} />}
      </div>
      {isGroup && (
        <div className="ml-1 flex flex-col gap-1.5 border-l pl-3">
          {size > MAX_ROWS && <p className="text-muted text-xs">Too long for rows. Edit it as JSON.</p>}
          {size <= MAX_ROWS && Array.isArray(value) && <ListEditor {...editor} value={value} />}
          {size <= MAX_ROWS && isJsonObject(value) && <FieldsEditor {...editor} value={value} />}
          <ErrorLine message={problem} />
        </div>
      )}
    </div>
  );
}

export function AddButton({
  what,
  to,
  onClick,
}: {
  what: string;
  to: string;
  onClick: () => void;
}): ReactNode {
  return (
    <Button size="sm" icon={<Plus />} aria-label={`Add ${what} to ${to}`} className="w-fit" onClick={onClick}>
      Add {what}
    </Button>
  );
}

/** `except` names the fields that have controls of their own elsewhere. */
export function FieldsEditor(props: EditorProps<JsonObject> & { except?: string[] }): ReactNode {
  const { label, path, value, onChange, except = [] } = props;
  const [added, setAdded] = useState<string>();
  const taken = [...Object.keys(value), ...except];
  const rows = Object.entries(value).filter(([key]) => !except.includes(key));

  function add(): void {
    const key = freeName("field", taken);
    setAdded(key);
    onChange(withField(value, key, ""));
  }

  function check(name: string): string | undefined {
    if (name === "") return "Give it a name.";
    return taken.includes(name) ? "Another field has this name." : undefined;
  }

  return (
    <div className="flex flex-col gap-1.5">
      {rows.map(([key, field], index) => (
        <ValueEditor
          // biome-ignore lint/suspicious/noArrayIndexKey: a renamed row must keep the focus
          key={index}
          label={`${label} ${key}`}
          path={pathTo(path, key)}
          value={field}
          onChange={(changed) => onChange(withField(value, key, changed))}
          onRemove={() => onChange(withField(value, key, undefined))}
          lead={
            <NameField
              label={`Name ${index + 1} in ${label}`}
              hideLabel
              name={key}
              check={check}
              onRename={(name) => onChange(withFieldRenamed(value, key, name))}
              selectAtFirst={key === added}
              className="w-36"
            />
          }
        />
      ))}
      <AddButton what="field" to={label} onClick={add} />
    </div>
  );
}

/** `starters` are the kinds of item that can be added, by name. */
export function ListEditor(props: EditorProps<Json[]> & { starters?: JsonObject }): ReactNode {
  const { label, path, value, onChange, starters = { item: blankLike(value.at(-1) ?? "") } } = props;
  return (
    <div className="flex flex-col gap-1.5">
      {value.map((item, index) => (
        <ValueEditor
          // biome-ignore lint/suspicious/noArrayIndexKey: an item is nothing but its position
          key={index}
          label={`${label} ${index + 1}`}
          path={pathTo(path, index)}
          value={item}
          onChange={(changed) => onChange(value.with(index, changed))}
          onRemove={() => onChange(value.toSpliced(index, 1))}
        />
      ))}
      <div className="flex flex-wrap gap-1.5">
        {Object.entries(starters).map(([what, item]) => (
          <AddButton key={what} what={what} to={label} onClick={() => onChange([...value, item])} />
        ))}
      </div>
    </div>
  );
}
