import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { Textarea } from "@/components/ui/textarea";
import type { ChatFields as ChatSettings } from "@/lib/access/agents/chat-fields";
import { CHAT_MODES, type ChatMode } from "@/lib/access/agents/chat-mode";

/** Each value as typed. An empty one stands for the default. */
export type ChatForm = Record<keyof ChatSettings, string>;

const MODES: Record<ChatMode | "", { label: string; hint: string }> = {
  "": { label: "Automatic", hint: "Search, which starts with the best matches and can look further." },
  inject: { label: "Inject", hint: "The best few skills for each message go in as tools." },
  "two-stage": {
    label: "Two-stage",
    hint: "The model picks from names and descriptions, then fills in parameters.",
  },
  search: { label: "Search", hint: "As inject, and the model can search for more." },
};

export function chatFormOf(agent: ChatSettings): ChatForm {
  return {
    system_prompt: agent.system_prompt,
    model_connection: agent.model_connection ?? "",
    model: agent.model ?? "",
    temperature: String(agent.temperature ?? ""),
    chat_mode: agent.chat_mode ?? "",
  };
}

export function chatSettingsFrom(form: ChatForm): ChatSettings {
  return {
    system_prompt: form.system_prompt,
    model_connection: form.model_connection || null,
    model: form.model.trim() || null,
    temperature: form.temperature.trim() ? Number(form.temperature) : null,
    chat_mode: (form.chat_mode as ChatMode) || null,
  };
}

type Props = {
  form: ChatForm;
  /** The names of the model connections. */
  models: string[];
  onChange: (form: ChatForm) => void;
  errorAt: (path: string) => string | undefined;
  disabled: boolean;
};

export function ChatFields({ form, models, onChange, errorAt, disabled }: Props): ReactNode {
  const bind = (name: keyof ChatForm): object => ({
    disabled,
    value: form[name],
    onChange: ({ target }: { target: { value: string } }) => onChange({ ...form, [name]: target.value }),
  });
  const chosen = form.model_connection;
  return (
    <>
      <Field
        label="System prompt"
        optional
        hint="This and the fields below apply in the playground and on the chat endpoint."
        error={errorAt("system_prompt")}
      >
        <Textarea
          rows={5}
          placeholder="You answer the shop's customers, briefly."
          {...bind("system_prompt")}
        />
      </Field>
      <div className="grid items-start gap-4 sm:grid-cols-2">
        <Field
          label="Model connection"
          hint={models.length === 0 ? "There is none yet. Add one under Connections." : undefined}
          error={errorAt("model_connection")}
        >
          <Select {...bind("model_connection")}>
            <option value="">Default</option>
            {models.map((name) => (
              <option key={name}>{name}</option>
            ))}
            {chosen && !models.includes(chosen) && <option value={chosen}>{chosen} (missing)</option>}
          </Select>
        </Field>
        <Field label="Model name" optional error={errorAt("model")}>
          <Input autoComplete="off" placeholder="The connection's" {...bind("model")} />
        </Field>
        <Field label="Mode" hint={MODES[form.chat_mode as ChatMode | ""].hint} error={errorAt("chat_mode")}>
          <Select {...bind("chat_mode")}>
            {(["", ...CHAT_MODES] as const).map((mode) => (
              <option key={mode} value={mode}>
                {MODES[mode].label}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Temperature" optional error={errorAt("temperature")}>
          <Input
            inputMode="decimal"
            autoComplete="off"
            placeholder="The connection's"
            {...bind("temperature")}
          />
        </Field>
      </div>
    </>
  );
}
