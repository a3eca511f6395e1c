import { constructFromEvents, EVENT_ID, type Event, getScalarValue, NOT_RESOLVED } from "js-yaml";
import { YAML_SCHEMA } from "@/lib/formats/text/yaml-schema";
import type { Json } from "@/lib/platform/json";
import { MAX_YAML_ALIASES } from "./limits";
import { lineAt } from "./unreadable";
import { YamlFault, yamlEvents } from "./yaml-events";

export type LooseYaml = {
  /** What the offsets are in. */
  text: string;
  /** Of the outermost map. */
  fields: { key: string; keyEnd: number; value: Event | undefined }[];
  repeated?: { key: string; at: number };
  /** Throws if the aliases cannot be expanded. */
  toJson: () => Json;
};

/** A value that has begun. `weight` is how often the aliases inside it repeat any one value. */
type Node = { keys?: Set<string>; children: number; weight: number; uses: number };

function fitsTag(text: string, event: Event): boolean {
  if (event.type !== EVENT_ID.SCALAR) return false;
  const name = text.slice(event.tagStart, event.tagEnd).replace("!!", "tag:yaml.org,2002:");
  const tag = YAML_SCHEMA.lookupScalarTag(name);
  return tag !== undefined && tag.resolve(getScalarValue(text, event), true, name) !== NOT_RESOLVED;
}

/** One document, whose keys are text as written, and whose unknown tags are ignored. Throws a `YamlFault`. */
export function readLooseYaml(written: string): LooseYaml {
  const { text, events } = yamlEvents(written);
  // The tag `!` leaves a value as it is written.
  const options = { source: `${text}!`, schema: YAML_SCHEMA, maxTotalMergeKeys: -1 };
  const asWritten = { tagStart: text.length, tagEnd: text.length + 1 };
  const anchors = new Map<string, Node>();
  const open: Node[] = [];
  let isOverused = false;
  const yaml: LooseYaml = {
    text,
    fields: [],
    toJson: (): Json => {
      if (isOverused) throw new Error(`One is expanded more than ${MAX_YAML_ALIASES} times`);
      return (constructFromEvents(events, options)[0] ?? null) as Json;
    },
  };

  for (const [index, event] of events.entries()) {
    if (event.type === EVENT_ID.POP) open.pop();
    if (event.type === EVENT_ID.DOCUMENT && index > 0) {
      const second = text.indexOf(event.explicitStart ? "\n---" : "\n...") + (event.explicitStart ? 1 : 5);
      throw new YamlFault("It holds more than one document", lineAt(text, second));
    }
    if (event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) continue;

    const parent = open.at(-1);
    if (parent?.keys && parent.children++ % 2 === 0) {
      if (event.type !== EVENT_ID.SCALAR)
        throw new YamlFault(
          "A key must be text",
          lineAt(text, "start" in event ? event.start : event.anchorStart),
        );
      const value = events[index + 1];
      if (event.valueStart < 0 && value?.type === EVENT_ID.MAPPING)
        throw new YamlFault("A key is missing before the colon", lineAt(text, value.start));
      const key = getScalarValue(text, event);
      if (parent.keys.has(key)) yaml.repeated ??= { key, at: event.valueStart };
      parent.keys.add(key);
      if (key !== "<<") Object.assign(event, asWritten);
      if (open.length === 1) yaml.fields.push({ key, keyEnd: event.valueEnd, value });
    }

    const name = text.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) {
      const anchor = anchors.get(name);
      const weight = anchor ? ++anchor.uses * anchor.weight : 1;
      isOverused ||= weight > MAX_YAML_ALIASES;
      for (const outer of open) outer.weight = Math.max(outer.weight, weight);
      continue;
    }
    if (event.tagStart >= 0 && !fitsTag(text, event)) Object.assign(event, asWritten);
    const node = {
      keys: event.type === EVENT_ID.MAPPING ? new Set<string>() : undefined,
      children: 0,
      weight: 1,
      uses: 1,
    };
    if (name) anchors.set(name, node);
    if (event.type !== EVENT_ID.SCALAR) open.push(node);
  }
  return yaml;
}
