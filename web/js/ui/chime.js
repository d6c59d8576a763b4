// The sound of a game that needs the person.

/** @type {AudioContext | undefined} */
let audio;

export function chime() {
  // A browser holds sound back until the page has been used, and would then play it all at once.
  if (!navigator.userActivation.hasBeenActive) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [index, frequency] of [660, 880].entries()) {
    const start = audio.currentTime + 0.11 * index;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + 0.3);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.3);
  }
}
