import { type ReactNode, useMemo, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { MAX_RANGE_DAYS, whyNoRange } from "@/lib/insights/overview/chart-range";
import type { FieldProblem } from "@/lib/platform/refusal";
import { localDate, localHours } from "./local-hours";

type Ends = { from: string; to: string };

/** `at` is empty while the date is. */
type EndProps = {
  name: string;
  at: string;
  timeZone: string;
  error?: string;
  onChange: (at: string) => void;
};

function EndFields({ name, at, timeZone, error, onChange }: EndProps): ReactNode {
  const [date, setDate] = useState(() => localDate(new Date(at), timeZone));
  const hours = useMemo(() => localHours(date, timeZone), [date, timeZone]);
  const [label, setLabel] = useState(hours.find((hour) => hour.at === at)?.label);

  function moveTo(next: string): void {
    const choices = localHours(next, timeZone);
    setDate(next);
    onChange((choices.find((hour) => hour.label === label) ?? choices[0])?.at ?? "");
  }

  return (
    <div className="grid grid-cols-2 gap-3">
      <Field label={`${name} date`} error={error}>
        <Input type="date" max="9999-12-31" value={date} onChange={({ target }) => moveTo(target.value)} />
      </Field>
      <Field label={`${name} time`}>
        <Select
          value={at}
          onChange={({ target }) => {
            setLabel(target.selectedOptions[0]?.text);
            onChange(target.value);
          }}
        >
          {hours.map((hour) => (
            <option key={hour.at} value={hour.at}>
              {hour.label}
            </option>
          ))}
        </Select>
      </Field>
    </div>
  );
}

function problemWith({ from, to }: Ends): FieldProblem | undefined {
  if (!from || !to) return { path: from ? "to" : "from", code: "console.field", message: "Choose a date." };
  return whyNoRange({ from: new Date(from), to: new Date(to) });
}

type Props = { initial: Ends; timeZone: string; onChoose: (ends: Ends) => void; onClose: () => void };

export function CustomRangeDialog({ initial, timeZone, onChoose, onClose }: Props): ReactNode {
  const [ends, setEnds] = useState({ from: initial.from, to: initial.to });
  const [submitted, setSubmitted] = useState(false);
  const problem = problemWith(ends);
  const fields = (end: keyof Ends): Omit<EndProps, "name"> => ({
    at: ends[end],
    timeZone,
    error: submitted && problem?.path === end ? problem.message : undefined,
    onChange: (at) => setEnds({ ...ends, [end]: at }),
  });
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="Custom range"
      description={`Whole hours, up to ${MAX_RANGE_DAYS} days. Times are in ${timeZone.replaceAll("_", " ")}.`}
      onSubmit={() => (problem ? setSubmitted(true) : onChoose(ends))}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            Show range
          </Button>
        </>
      }
    >
      <EndFields name="Start" {...fields("from")} />
      <EndFields name="End" {...fields("to")} />
    </Dialog>
  );
}
