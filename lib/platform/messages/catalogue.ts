import { ACCESS } from "./access";
import { ALERTS } from "./alerts";
import { API } from "./api";
import { AUTHORING } from "./authoring";
import { CONNECTORS } from "./connectors";
import { INSIGHTS } from "./insights";
import { PLATFORM } from "./platform";
import { PLAYGROUND } from "./playground";
import { RELEASES } from "./releases";
import { RETENTION } from "./retention";
import { ROUTING } from "./routing";
import { SAMPLE } from "./sample";
import { SKILLS } from "./skills";

/** The wording of every code, in ICU MessageFormat. */
export const MESSAGES = { ...ACCESS, ...ALERTS, ...API, ...AUTHORING, ...CONNECTORS, ...INSIGHTS, ...PLATFORM, ...PLAYGROUND, ...RELEASES, ...RETENTION, ...ROUTING, ...SAMPLE, ...SKILLS };
