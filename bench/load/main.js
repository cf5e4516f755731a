// Usage: node main.js SCENARIO OPTIONS_AS_JSON. The last line of output is the result.
import * as scenarios from "./scenarios.js";

const [name, json] = process.argv.slice(2);
const options = JSON.parse(json);
if (new URL(options.url).hostname !== "127.0.0.1") throw new Error("Load goes to loopback only.");
setTimeout(() => {
  throw new Error("The scenario did not finish in time.");
}, 900_000);
console.log(JSON.stringify(await { ...scenarios }[name](options)));
process.exit(0);
