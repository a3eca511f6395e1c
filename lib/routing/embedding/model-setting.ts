import type { Config } from "@/lib/platform/config";
import { rule } from "@/lib/platform/message";
import type { Setting, Settings } from "@/lib/platform/settings";
import { plainText } from "@/lib/platform/text";

export const DEFAULT_MODEL = "ibm-granite/granite-embedding-97m-multilingual-r2";
export const NO_MODEL = "none";

export const modelNameSchema = plainText(500).min(1, rule("embedding.bad_model", { none: NO_MODEL }));

export const embeddingModelSetting: Setting<string> = {
  key: "embedding_model",
  schema: modelNameSchema.default(DEFAULT_MODEL),
};

/** As the status shows it. */
export function shownModel(model: string): string {
  return model.toLowerCase() === NO_MODEL ? NO_MODEL : model;
}

export function chosenModel(config: Config, settings: Settings): string {
  return shownModel(config.embedding.model ?? settings.get(embeddingModelSetting));
}
