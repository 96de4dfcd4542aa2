// Downloads a game and runs it, and says why if it cannot.
"use strict";

const settings = document.currentScript.dataset;
const query = new URLSearchParams(location.search);
const note = document.getElementById("note");
const message = document.getElementById("message");
const progress = document.getElementById("progress");
const again = document.getElementById("again");

// play returns what to tell the player once the game is not running.
async function play() {
  if (!hasWebGL()) {
    return "This game needs WebGL 2, which this browser lacks or has turned off. " +
      "Turn on graphics acceleration in its settings, or try another browser.";
  }
  const go = new Go();
  go.argv.push(...flags());
  const { instance } = await WebAssembly.instantiateStreaming(download(), go.importObject);

  let exitCode = 0;
  go.exit = code => { exitCode = code; };
  const errors = recordErrors();
  note.hidden = true;
  await go.run(instance);
  if (exitCode === 0) {
    return "The game has ended. The console has what it printed.";
  }
  console.warn("exit code:", exitCode);
  return explain(errors.join(""));
}

function hasWebGL() {
  const gl = document.createElement("canvas").getContext("webgl2");
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return gl !== null;
}

// ?events&swarm=1000 is -events=true -swarm=1000. Links gather parameters of their own as they are
// shared, so one that is not a flag of the game is left out.
function flags() {
  const known = settings.flags.split(" ");
  return [...query]
    .filter(([name]) => name && known.includes(name))
    .map(([name, value]) => `-${name}=${value || "true"}`);
}

async function download() {
  const response = await fetch(settings.program);
  if (!response.ok) {
    throw new Error(`the server answered ${response.status} for ${settings.program}`);
  }
  progress.max = Number(response.headers.get("Uncompressed-Length"));
  const counter = new TransformStream({
    transform(chunk, out) {
      progress.value += chunk.length;
      message.textContent = `Loading... ${Math.floor(100 * progress.position)}%`;
      out.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } });
}

// recordErrors returns a list that holds the latest of what the game writes to its standard error.
function recordErrors() {
  const errors = [];
  const write = fs.writeSync;
  fs.writeSync = (fd, bytes) => {
    if (fd === 2) {
      errors.push(new TextDecoder().decode(bytes));
      errors.splice(0, errors.length - 1000);
    }
    return write(fd, bytes);
  };
  return errors;
}

// explain puts a complaint of Go's flag package in terms of the address.
function explain(errors) {
  const refusal = errors.match(/^invalid (?:boolean )?value ".*" for (?:flag )?-([\w-]+): (.*)/m);
  if (refusal) {
    const [, name, reason] = refusal;
    return `The parameter "${name}" in the address cannot be "${query.getAll(name).at(-1)}": ${reason}.`;
  }
  return `The game has stopped. The console has the whole error.\n${errors.slice(0, 300)}`;
}

play().catch(error => `The game cannot run: ${error.message}`).then(text => {
  message.textContent = text;
  progress.hidden = true;
  again.hidden = false;
  note.hidden = false;
  document.querySelector("canvas")?.remove(); // it would keep the keyboard
});
