// Preloaded into every process that a test starts. An embedded database or a sandbox lives for seconds there, and
// checking and optimising all of its WebAssembly costs more than all of its work.
const { setFlagsFromString } = require("node:v8");

setFlagsFromString("--no-wasm-tier-up");
setFlagsFromString("--no-wasm-dynamic-tiering");
setFlagsFromString("--wasm-lazy-validation");
