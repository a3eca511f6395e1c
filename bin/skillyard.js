#!/usr/bin/env node
// An installed package comes built. A clone builds first, if its sources have changed.
import { existsSync } from "node:fs";

const [clone, built] = ["../scripts/skillyard.js", "../dist/skillyard.mjs"].map(
  (path) => new URL(path, import.meta.url),
);
const entry = [clone, built].find((url) => url && existsSync(url));
if (!entry) {
  console.error(
    "This copy of Skillyard was packed without its build. Pack or install it again, without --ignore-scripts.",
  );
  process.exit(1);
}
await import(entry.href);
