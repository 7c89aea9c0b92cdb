// A running copy of the C++ side. Both the page and its worker have one.

export class Program {
  static async start(createRcTools, wasm, onProgress) {
    const program = new Program();
    program.module = await new Promise((resolve, reject) => {
      const instantiateWasm = (imports, done) => void WebAssembly.instantiate(wasm, imports).then(done, reject);
      createRcTools({ instantiateWasm, onProgress }).then(resolve, reject);
    });
    return program;
  }

  /** The jobs are those of main.cpp. One that fails throws its message. */
  call(job, request = {}) {
    const text = this.module.stringToNewUTF8(JSON.stringify({ do: job, ...request }));
    const reply = JSON.parse(this.module.UTF8ToString(this.module._rc_call(text)));
    this.module._free(text);
    if (reply.error) throw new Error(reply.error);
    return reply;
  }

  /** Its files are in this page's memory alone. It keeps the bytes, and makes no copy. */
  write(path, bytes) {
    this.module.FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
    this.module.FS.writeFile(path, bytes, { canOwn: true });
  }

  /** Removes a file, and gives its bytes. */
  take(path) {
    const bytes = this.module.FS.readFile(path);
    this.remove(path);
    return bytes;
  }

  remove(path) {
    this.module.FS.unlink(path);
  }

  list(folder) {
    return this.module.FS.readdir(folder).filter((name) => this.module.FS.isFile(this.module.FS.stat(`${folder}/${name}`).mode));
  }
}

/** Browsers hold no more than this in one piece. */
const MOST_BYTES = 2 ** 31 - 2 ** 21;

export async function bytesOf(file) {
  const tooLarge = `${file.name}: its ${Math.round(file.size / 1e6)} MB are too large for this browser's memory`;
  if (file.size > MOST_BYTES) throw new Error(tooLarge);
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch (error) {
    throw new Error(error instanceof RangeError ? tooLarge : `${file.name}: it cannot be read, or is too large for memory`);
  }
}
