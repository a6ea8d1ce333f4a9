// Sound. The device is let go after a silence, so that an idle page costs nothing.

const LINGER_MS = 3000;

/** @type {AudioContext | undefined} */
let audio;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let silence;

/** @type {(samples: Float32Array<ArrayBuffer>, rate: number) => void} */
export function play(samples, rate) {
  // A browser plays nothing until the page has been touched, and would then play all that had waited.
  if (navigator.userActivation?.hasBeenActive === false) return;
  try {
    audio ??= new AudioContext();
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: rate });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start();
    audio.resume().catch(() => {});
    clearTimeout(silence);
    silence = setTimeout(() => audio?.suspend().catch(() => {}), LINGER_MS);
  } catch {
    // With no sound to be had, the game goes on in silence.
  }
}
