import {
  CORE_SCHEMA,
  floatCoreTag,
  intCoreTag,
  mapTag,
  mergeTag,
  NOT_RESOLVED,
  type ScalarTagDefinition,
} from "js-yaml";
import { longNumberIn } from "@/lib/skills/long-literals";
import { SpeltNumber } from "./spelt-number";

function keepingDigits(tag: ScalarTagDefinition<number>): ScalarTagDefinition {
  const resolve: ScalarTagDefinition["resolve"] = (source, ...rest) => {
    const value = tag.resolve(source, ...rest);
    return value === NOT_RESOLVED ? value : new SpeltNumber(source, longNumberIn(source) ?? value);
  };
  return { ...tag, resolve };
}

const asKey = (key: unknown): unknown => (key instanceof SpeltNumber ? key.digits : key);

const speltKeysTag: typeof mapTag = {
  ...mapTag,
  addPair: (map, key, value) => mapTag.addPair(map, asKey(key), value),
  has: (map, key) => mapTag.has(map, asKey(key)),
};

/** YAML 1.2 with `<<`. Each number is a `SpeltNumber`, for `settleNumbers`. */
export const YAML_SCHEMA = CORE_SCHEMA.withTags(
  mergeTag,
  speltKeysTag,
  keepingDigits(intCoreTag),
  keepingDigits(floatCoreTag),
);
