import type { ComponentProps, ReactNode } from "react";
import { Input } from "@/components/ui/input";

type Props = Omit<ComponentProps<typeof Input>, "value" | "onChange"> & {
  value: unknown;
  onChange: (value: number | undefined) => void;
};

export function NumberInput({ value, onChange, ...input }: Props): ReactNode {
  return (
    <Input
      type="number"
      step="any"
      value={typeof value === "number" ? value : ""}
      onChange={({ target }) => onChange(target.value === "" ? undefined : target.valueAsNumber)}
      {...input}
    />
  );
}
