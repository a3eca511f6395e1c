import { z } from "zod";
import { commitChange } from "@/lib/access/commit-change";
import { verb } from "@/lib/access/verb";
import { guardFields, ifMatchField } from "@/lib/platform/guard-fields";
import { say } from "@/lib/platform/message";
import { Refusal } from "@/lib/platform/refusal";
import { readSetting, writeSetting } from "@/lib/platform/settings";
import { embeddingModelSetting, modelNameSchema, shownModel } from "@/lib/routing/embedding/model-setting";
import type { RoutingServices } from "@/lib/routing/services";
import { searchStatus } from "./get-search-status";

/** Choosing a model that has failed tries it again at once. */
export const setEmbeddingModel = verb({
  access: "settings:manage",
  input: z.object({ model: modelNameSchema, ...ifMatchField }),
  run: async (services: RoutingServices, actor, { model, if_match }) => {
    const { config, search } = services;
    if (config.embedding.model !== undefined) {
      throw new Refusal(409, "embedding.set_by_environment");
    }
    await commitChange(services, actor, "settings", async ({ tx, audit }) => {
      const before = { model: await readSetting(tx, embeddingModelSetting) };
      guardFields(say("subject.setting"), { model: shownModel(before.model) }, if_match);
      await writeSetting(tx, embeddingModelSetting, model);
      audit({ action: "setting.changed", subject: embeddingModelSetting.key, before, after: { model } });
    });
    if (search.embedder.status.state === "failed") search.embedder.start(model);
    return searchStatus(services);
  },
});
