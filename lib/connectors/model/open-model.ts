import type { OpenClient } from "@/lib/connectors/connector";
import { HIDDEN } from "@/lib/connectors/kinds";
import { Failure } from "@/lib/platform/failure";
import { scrubberFor } from "@/lib/platform/scrub";
import { shorten } from "@/lib/platform/text";
import { llmAction } from "@/lib/skills/actions/llm";
import { readParams } from "@/lib/skills/steps/read-params";
import { askModel, type Question, type Reply } from "./ask-model";
import { createModelClient } from "./create-client";
import { explainModelError, REFUSED_REQUEST } from "./explain-model-error";
import { type ModelSettings, modelKind } from "./settings";
import { structuredAnswer } from "./structured-answer";

/** A template has been rendered into the prompt by now. */
const paramsSchema = llmAction.schema.omit({ template: true }).required({ prompt: true });

function wholeText({ text, ending }: Reply, label: string): string {
  switch (ending) {
    case "complete":
      return text;
    case "too_long":
      throw new Failure("limit", `${label} ran out of tokens. Raise max_tokens, or ask for less.`);
    case "refused":
      throw new Failure("business", `${label} declined to answer. ${shorten(text, 300)}`.trim());
    case "cut_off":
      throw new Failure("upstream", `${label} stopped before the end of its answer. Try again.`, {
        transient: true,
      });
  }
}

export const openModel: OpenClient<ModelSettings> = (settings, { name }) => {
  const { openai, close } = createModelClient(settings);
  const label = `The model "${name}"`;
  const scrub = scrubberFor(modelKind.secrets(settings), HIDDEN);

  const ask = async (question: Question, signal: AbortSignal): Promise<string> => {
    if (!settings.model) {
      throw new Failure("unmet_dependency", `Set OPENAI_MODEL, or add "${name}" under Connections.`);
    }
    const patience = AbortSignal.timeout(settings.timeout_ms);
    try {
      return wholeText(
        await askModel(openai, settings, question, AbortSignal.any([signal, patience])),
        label,
      );
    } catch (error) {
      if (!patience.aborted) throw explainModelError(error, name, scrub);
      const message = `${label} did not answer within ${settings.timeout_ms} ms. Ask for less, or raise its time limit under Connections.`;
      throw new Failure("timeout", message, { transient: true });
    }
  };

  return {
    prepare: (params) => {
      const { prompt, system, schema, max_tokens } = readParams(paramsSchema, params, "llm");
      const structured = schema ? structuredAnswer(schema, label) : undefined;
      const question = {
        prompt,
        system: [system, structured?.instruction].filter(Boolean).join("\n\n"),
        maxTokens: max_tokens ?? undefined,
        format: structured?.format,
      };
      return async ({ signal }) => {
        const text = await ask(question, signal);
        return structured ? structured.read(text) : text;
      };
    },
    test: async (signal) => {
      const prompt = "Reply with the word OK.";
      await ask({ prompt, offersTool: true }, signal).catch(async (failure: Failure) => {
        if (!failure.message.startsWith(`${label} ${REFUSED_REQUEST}`)) throw failure;
        await ask({ prompt }, signal);
        const message = `${label} answers a prompt, so llm steps will work, but it refuses tools, which chat needs. Pick a model that takes tools, or the other API.`;
        throw new Failure("upstream", message, { detail: failure.detail });
      });
      return `${settings.model} answered a one-line prompt that offered a tool.`;
    },
    close,
  };
};
