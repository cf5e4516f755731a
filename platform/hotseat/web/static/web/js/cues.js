import { recall } from "./storage.js";

/** Notes in hertz, and a vibration pattern in milliseconds. */
const CUES = {
  turn: { notes: [659, 880], buzz: [70, 50, 70] },
  play: { notes: [330], buzz: [] },
  reveal: { notes: [220, 277, 330, 440], buzz: [40] },
  good: { notes: [523, 659, 784], buzz: [40] },
  bad: { notes: [311, 233], buzz: [160] },
  win: { notes: [523, 659, 784, 1047, 784, 1047], buzz: [60, 40, 60, 40, 160] },
};
const BEAT = 0.1;

/** @type {AudioContext | undefined} */
let audio;

function wakeAudio() {
  if (!recall("sound", false) || !window.AudioContext) return;
  if (!audio) audio = new AudioContext();
  audio.resume().catch(() => {});
}

// Phones allow sound only once it has been started from a tap.
addEventListener("click", wakeAudio);
addEventListener("change", wakeAudio);

/** @param {AudioContext} context @param {number} frequency @param {number} start */
function playNote(context, frequency, start) {
  const end = start + 3 * BEAT;
  const voice = new OscillatorNode(context, { type: "triangle", frequency });
  const volume = new GainNode(context);
  volume.gain.setValueAtTime(0.18, start).exponentialRampToValueAtTime(0.001, end);
  voice.connect(volume).connect(context.destination);
  voice.start(start);
  voice.stop(end);
}

/** @param {keyof typeof CUES} name */
export function cue(name) {
  const { notes, buzz } = CUES[name];
  // Where supported: iPhones cannot vibrate, so they have the glow in room/alerts.js.
  if (navigator.vibrate && recall("vibration", false) && buzz.length) navigator.vibrate(buzz);
  if (!recall("sound", false) || !audio || audio.state !== "running") return;
  for (const [index, note] of notes.entries())
    playNote(audio, note, audio.currentTime + index * BEAT);
}
