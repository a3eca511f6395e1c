// Preloaded into every process that a test starts. An embedded database or a sandbox lives for seconds there, and
// checking and optimising all of its WebAssembly costs more than all of its work.
const { setFlagsFromString } = require("node:v8");

setFlagsFromString("--no-wasm-tier-up");
setFlagsFromString("--no-wasm-dynamic-tiering");
setFlagsFromString("--wasm-lazy-validation");
// Likewise, only JavaScript that is very hot repays optimising. Later versions have a cheaper step between, and not this flag.
if (process.version.startsWith("v20.")) setFlagsFromString("--interrupt-budget=1000000");
setFlagsFromString("--no-flush-bytecode");
setFlagsFromString("--semi-space-growth-factor=16");
