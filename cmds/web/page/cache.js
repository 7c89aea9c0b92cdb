// A cache folder that the user has picked, and which of its squares to compile.

import { showProgress } from './notices.js';

/** The files of each layout, and those with keys. */
const CACHE_FILE = /(^|\/)(main_file_cache\.[^/]+|\d+\.(dat|flatcache)|(keys|xtea)[^/]*\.json|(keys|xtea)[^/]*\/\d+\.txt)$/i;

export class Cache {
  /** `files` are { path, file }. */
  static async open(wasm, files) {
    const own = files.filter(({ path }) => CACHE_FILE.test(path));
    if (own.length === 0) throw new Error('That folder has no cache in it. Pick the one that has main_file_cache.dat2.');
    const cache = new Cache();
    cache.worker = new Worker('worker.js');
    try {
      await cache.ask({ wasm, files: own });
    } catch (error) {
      cache.close();
      throw error;
    }
    return cache;
  }

  ask(request) {
    return new Promise((resolve, reject) => {
      this.worker.onerror = (event) => reject(new Error(`The cache could not be compiled: ${event.message}`));
      this.worker.onmessage = ({ data }) => {
        if (data.progress) showProgress(...data.progress);
        else if (data.error) reject(new Error(data.error));
        else resolve(data);
      };
      this.worker.postMessage(request);
    });
  }

  close() {
    this.worker.terminate();
  }
}

/** Each [x, y] of the squares that are within `margin` tiles of a box of tiles. */
export function squaresAround(low, high, margin) {
  const square = (tile) => Math.min(Math.max(tile >> 6, 0), 255);
  const squares = [];
  for (let x = square(low[0] - margin); x <= square(high[0] + margin); ++x) {
    for (let y = square(low[1] - margin); y <= square(high[1] + margin); ++y) squares.push([x, y]);
  }
  return squares;
}

export function notAmong(squares, others) {
  return squares.filter(([x, y]) => !others.some((other) => other[0] === x && other[1] === y));
}
