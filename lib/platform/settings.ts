import type { z } from "zod";
import type { Transaction } from "./database/db";
import type { Platform } from "./platform";

/** The schema gives the default too, for a setting that was never saved. */
export type Setting<Value> = { key: string; schema: z.ZodType<Value> };

/** The settings table, in memory. A value keeps its identity until it changes. */
export class Settings {
  #texts = new Map<string, string>();
  readonly #parsed = new Map<string, { text: string | undefined; value: unknown }>();

  static async load({ db, changes }: Platform): Promise<Settings> {
    const settings = new Settings();
    await changes.follow("settings", async () => {
      settings.#texts = new Map((await db.setting.findMany()).map(({ key, value }) => [key, value]));
    });
    return settings;
  }

  get<Value>({ key, schema }: Setting<Value>): Value {
    const text = this.#texts.get(key);
    let known = this.#parsed.get(key);
    if (!known || known.text !== text) {
      known = { text, value: schema.parse(text === undefined ? undefined : JSON.parse(text)) };
      this.#parsed.set(key, known);
    }
    return known.value as Value;
  }
}

/** The stored value, for a change that must not act on a stale one. */
export async function readSetting<Value>(tx: Transaction, { key, schema }: Setting<Value>): Promise<Value> {
  const row = await tx.setting.findUnique({ where: { key } });
  return schema.parse(row ? JSON.parse(row.value) : undefined);
}

/** Call it within a change to the `settings` topic. */
export async function writeSetting<Value>(
  tx: Transaction,
  { key }: Setting<Value>,
  value: Value,
): Promise<void> {
  const text = JSON.stringify(value);
  await tx.setting.upsert({ where: { key }, create: { key, value: text }, update: { value: text } });
}
