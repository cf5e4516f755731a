// Usage: node main.js SCENARIO SERVERS_AS_JSON. The last line of output is the result.
import * as scenarios from "./scenarios.js";

const [name, json] = process.argv.slice(2);
const servers = JSON.parse(json);
for (const { url } of servers) {
  if (new URL(url).hostname !== "127.0.0.1") throw new Error("Load goes to loopback only.");
}
setTimeout(() => {
  throw new Error("The scenario did not finish in time.");
}, 900_000);
console.log(JSON.stringify(await { ...scenarios }[name](servers)));
process.exit(0);
