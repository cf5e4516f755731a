// Usage: node server.js PORT [DATABASE_URL]
import { PostgresStore } from "bgio-postgres";
import { Server } from "boardgame.io/dist/cjs/server.js";
import { spicy } from "./spicy.js";

const [port, databaseUrl] = process.argv.slice(2);
const db = databaseUrl
  ? new PostgresStore(databaseUrl, { logging: false, pool: { max: 20 } })
  : undefined;
const server = Server({ games: [spicy], origins: [], db });
// Its own `run` would listen on every interface.
const listen = server.app.listen;
server.app.listen = (port, ready) => listen.call(server.app, port, "127.0.0.1", 4096, ready);
await server.run(Number(port));
