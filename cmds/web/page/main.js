// Starts the viewer, draws its frames, and ties it to the page's controls and its address.

import { passInput } from './input.js';
import { hideProgress, showMessage, showProgress } from './notices.js';
import { Program } from './program.js';
import { Viewer, parsePlace } from './viewer.js';

const $ = (selector) => document.querySelector(selector);
const canvas = $('canvas');
/** Where theme.cpp looks for it. */
const FONT = '/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf';
/** The program's present folder. What it writes there is offered as a download. */
const SAVED = '/saved';

let viewer;
let queue = Promise.resolve();
let jobs = 0;

/** Runs after the jobs before it. A failure is a message, and stops nothing else. */
function run(job) {
  ++jobs;
  queue = queue
    .then(job)
    .catch((error) => showMessage(error.message, true))
    .finally(() => {
      if (--jobs === 0) hideProgress();
      $('#encounters').value = viewer?.scene.encounter ?? '';
    });
}

async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`The web host does not have ${name} (status ${response.status}).`);
  // A host that compresses gives the length of other bytes than arrive here.
  const total = response.headers.has('Content-Encoding') ? NaN : Number(response.headers.get('Content-Length'));
  const pieces = [];
  let done = 0;
  for (const reader = response.body.getReader(); ; ) {
    const { value } = await reader.read();
    if (!value) return new Uint8Array(await new Blob(pieces).arrayBuffer());
    pieces.push(value);
    showProgress(`Loading the viewer: ${((done += value.length) / 1e6).toFixed(1)} MB`, done / total);
  }
}

function canvasSize() {
  const size = { width: Math.max(canvas.clientWidth, 1), height: Math.max(canvas.clientHeight, 1), density: devicePixelRatio };
  const [width, height] = [size.width, size.height].map((length) => Math.max(Math.floor(length * size.density), 1));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return size;
}

function offerSavedFiles() {
  for (const name of viewer.program.list(SAVED)) {
    const href = URL.createObjectURL(new Blob([viewer.program.take(`${SAVED}/${name}`)]));
    Object.assign(document.createElement('a'), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }
}

function writeAddress(camera) {
  const { encounter, replay } = viewer.scene;
  const isBuiltIn = $('#encounters').value !== '';
  const hash = encounter || replay ? (isBuiltIn ? `#encounter=${encounter}` : '') : `#at=${viewer.wantedPlace ?? camera}`;
  if (hash !== location.hash) history.replaceState(null, '', location.pathname + location.search + hash);
}

async function showAddress(hash) {
  const address = new URLSearchParams(hash.slice(1));
  const scene = { encounter: address.get('encounter') ?? undefined };
  if (address.has('at') && !scene.encounter) scene.at = parsePlace(address.get('at'));
  try {
    await viewer.show(scene);
  } catch (error) {
    if (!scene.at || viewer.world.pack) throw error;
    viewer.wantedPlace = scene.at;
    showMessage(`The demo town has no tile ${scene.at}. Open the game's cache folder or a pack to go there.`);
  }
}

function drawFrames() {
  let last = performance.now();
  let lastAddress = last;
  const frame = (now) => {
    requestAnimationFrame(frame);
    try {
      const { camera } = viewer.program.call('frame', { seconds: (now - last) / 1000, canvas: canvasSize() });
      offerSavedFiles();
      // Browsers limit how often an address may change.
      if (jobs === 0 && now - lastAddress > 1000) {
        lastAddress = now;
        writeAddress(camera);
        if (viewer.needsMore(camera)) run(() => viewer.widen(camera));
      }
    } catch (error) {
      showMessage(error.message, true);
    }
    last = now;
  };
  requestAnimationFrame(frame);
}

/** Each { path, file } in a dropped folder. */
async function filesUnder(entry) {
  if (entry.isFile) return [{ path: entry.fullPath.slice(1), file: await new Promise(entry.file.bind(entry)) }];
  const files = [];
  for (const reader = entry.createReader(); ; ) {
    const entries = await new Promise(reader.readEntries.bind(reader));
    if (entries.length === 0) return files.flat();
    files.push(...(await Promise.all(entries.map(filesUnder))));
  }
}

function connectControls() {
  const onPicked = (input, open) => {
    input.onchange = () => {
      const files = [...input.files];
      input.value = '';
      canvas.focus();
      if (files.length > 0) run(() => open(files));
    };
  };
  onPicked($('#files'), (files) => viewer.openFiles(files));
  onPicked($('#cache'), (files) => viewer.openCache(files.map((file) => ({ path: file.webkitRelativePath, file }))));
  $('#open-files').onclick = () => $('#files').click();
  $('#open-cache').onclick = () => $('#cache').click();
  $('#save').onclick = () => run(() => viewer.program.call('save'));
  $('#encounters').onchange = ({ target: { value } }) => {
    canvas.focus();
    run(() => viewer.show({ encounter: value || undefined }));
  };
  $('#go').onsubmit = (event) => {
    event.preventDefault();
    canvas.focus();
    run(() => showAddress(`#at=${encodeURIComponent($('#place').value)}`));
  };
  onhashchange = ({ newURL }) => run(() => showAddress(new URL(newURL).hash));
  ondragover = (event) => event.preventDefault();
  ondrop = (event) => {
    event.preventDefault();
    const files = [...event.dataTransfer.files];
    const folder = [...event.dataTransfer.items].map((item) => item.webkitGetAsEntry()).find((entry) => entry?.isDirectory);
    if (files.length > 0) run(async () => (folder ? viewer.openCache(await filesUnder(folder)) : viewer.openFiles(files)));
  };
}

async function start() {
  const options = { alpha: false, antialias: false, powerPreference: 'high-performance' };
  const context = canvas.getContext('webgl2', options);
  if (!context)
    throw new Error('The viewer needs WebGL 2, which this browser lacks or has switched off. Update it, or turn on its hardware acceleration.');
  canvas.addEventListener('webglcontextlost', () => showMessage('The graphics driver was reset. Save your recording, and reload the page.', true));
  const [code, font] = [await download('rc-web.wasm'), await download('DejaVuSans.ttf')];
  const wasm = await WebAssembly.compile(code).catch(() => {
    throw new Error('The viewer needs WebAssembly with exceptions, which browsers have had since 2022. Update this one.');
  });
  const program = await Program.start(createRcTools, wasm);
  const { GL, FS } = program.module;
  GL.makeContextCurrent(GL.registerContext(context, { majorVersion: 2, ...options }));
  program.write(FONT, font);
  FS.mkdir(SAVED);
  FS.chdir(SAVED);
  for (const [name, title] of program.call('encounters').encounters) $('#encounters').add(new Option(title, name));

  viewer = new Viewer(program, wasm, canvasSize);
  await viewer.show({});
  passInput(canvas, (event) => program.call('input', { event }));
  connectControls();
  drawFrames();
  canvas.focus();
  /** For the console, and for tests. */
  globalThis.rcState = () => ({ ...program.call('state'), is_busy: jobs > 0 });
  for (const control of document.querySelectorAll('header :disabled')) control.disabled = false;
  if (location.hash) await showAddress(location.hash);
}

for (const control of document.querySelectorAll('header :is(button, select, input)')) control.disabled = true;
run(start);
