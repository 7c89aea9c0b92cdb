// Holds one cache, and compiles packs of it while the page goes on drawing.

importScripts('rc-web.js');
const library = import('./program.js');
let program;
let lastReport = 0;

function report(task, done, total) {
  if (performance.now() - lastReport < 50) return;
  lastReport = performance.now();
  postMessage({ progress: [task, done / total] });
}

async function load({ wasm, files }) {
  const { Program, bytesOf } = await library;
  program = await Program.start(createRcTools, wasm, report);
  const total = files.reduce((sum, { file }) => sum + file.size, 0);
  let done = 0;
  // The flat layout has a hundred thousand small files, and each read waits for the disk.
  const readers = Array.from({ length: 16 }, async () => {
    for (let next; (next = files.pop()); ) {
      program.write(`/cache/${next.path}`, await bytesOf(next.file));
      report('Reading the cache', (done += next.file.size), total);
    }
  });
  await Promise.all(readers);
  return {};
}

function compile(request) {
  const reply = program.call('compile', { ...request, cache: '/cache', output: '/squares.rcpack' });
  return { ...reply, pack: program.take('/squares.rcpack') };
}

onmessage = async ({ data }) => {
  try {
    const reply = await (data.files ? load(data) : compile(data));
    postMessage(reply, reply.pack ? [reply.pack.buffer] : []);
  } catch (error) {
    postMessage({ error: error.message.replace(/^\/cache\b/, 'The folder') });
  }
};
