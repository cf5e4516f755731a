// An event's socket. It brings a page's HTML in pieces, and then only the pieces that change.
import { setServerTime } from "./round-clock.js";

// The server says something every five seconds.
const SILENCE_MS = 12_000;

/**
 * @param {string} code The event's. @param {object} hello
 * @param {(html: string) => void} show @param {() => void} lost
 */
export function listen(code, hello, show, lost) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/events/${code}/`);
  const line = { isOpen: true, isLive: false, close };
  /** @type {string[][]} */
  const page = [];
  let silence = setTimeout(lose, SILENCE_MS);

  function close() {
    line.isOpen = line.isLive = false;
    socket.onmessage = socket.onclose = null;
    clearTimeout(silence);
    socket.close();
  }

  function lose() {
    close();
    lost();
  }

  socket.onopen = () => socket.send(JSON.stringify({ type: "hello", ...hello }));
  socket.onclose = lose;
  socket.onmessage = ({ data }) => {
    const { now, sections } = JSON.parse(data);
    line.isLive = true;
    clearTimeout(silence);
    silence = setTimeout(lose, SILENCE_MS);
    setServerTime(now * 1000);
    for (const [number, length, pieces] of sections)
      page[number] = Object.assign(page[number] || [], pieces, { length });
    if (sections.length) show(page.flat().join(""));
  };
  return line;
}
