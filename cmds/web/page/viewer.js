// What is shown, and how the user's files change it.

import { Cache, notAmong, squaresAround } from './cache.js';
import { showMessage, showProgress } from './notices.js';
import { bytesOf } from './program.js';

const VARROCK = [3212, 3424, 0];
/** In tiles from the camera: how far is compiled, and how near an edge may come before more is. */
const COMPILED = 64;
const NEEDED = 24;
const MOST_SQUARES = 64;

function nextPaint() {
  return new Promise((resolve) => setTimeout(resolve, 30));
}

export function parsePlace(text) {
  const numbers = text.trim().split(/[\s,_]+/).map(Number);
  if (numbers.length < 2 || numbers.length > 3 || !numbers.every((one) => Number.isInteger(one) && one >= 0 && one < 16384))
    throw new Error(`"${text}" is no place. Give a tile such as 3212,3424 or a square such as 50_53.`);
  const [x, y, level = 0] = numbers;
  return text.includes('_') ? [x * 64 + 32, y * 64 + 32, level] : [x, y, level];
}

export class Viewer {
  /**
   * The world is a `pack`, or a `cache` with the `squares` that were compiled of it, or else the demo town. On it, the
   * scene is a `replay`, an `encounter` or a place `at`, with the files of `content`.
   */
  world = {};
  scene = {};
  /** The place of an address that the demo town does not have. It waits for a pack or a cache. */
  wantedPlace;
  packs = 0;

  constructor(program, wasm, canvasSize) {
    Object.assign(this, { program, wasm, canvasSize });
  }

  /** Each pack has a folder of its own, since the one before may have its name and is still in use. */
  store(name, bytes) {
    const path = `/files/${++this.packs}/${name}`;
    this.program.write(path, bytes);
    return path;
  }

  static request({ replay, encounter, content, at }) {
    return { name: replay ?? '/files/the set-up', is_replay: Boolean(replay), encounter, content, at: at?.join(',') };
  }

  async compile(cache, squares, art, anywhere) {
    showProgress('Compiling the map');
    const { pack, notes, build } = await cache.ask({ squares, art, anywhere });
    return { cache, squares, notes, pack: this.store(`the cache of build ${build}`, pack) };
  }

  /** Has `work` show a world. Then it lets go of the one before, or of the new one if that failed. */
  async change(world, work) {
    let unused = world;
    try {
      showProgress('Opening');
      await nextPaint();
      showMessage([...(world.notes ?? []), ...work().notes].join('\n'));
      [unused, this.world] = [this.world, world];
    } finally {
      if (unused.pack && unused.pack !== this.world.pack) this.program.remove(unused.pack);
      if (unused.cache !== this.world.cache) unused.cache?.close();
    }
  }

  /** If it fails, what was shown stays. */
  async show(scene, world = this.world) {
    if (world.cache) {
      const arena = this.program.call('arena', Viewer.request(scene)).at;
      // A replay outside an encounter keeps the squares that there are.
      if (arena.length > 0) {
        const squares = arena.flatMap((low, i) => (i % 2 === 0 ? squaresAround(low, arena[i + 1], NEEDED) : []));
        const distinct = [...new Map(squares.map((square) => [String(square), square])).values()];
        world = await this.compile(world.cache, distinct, 'all', true);
      } else if (!scene.replay || !world.pack) {
        const at = scene.at ?? VARROCK;
        world = await this.compile(world.cache, squaresAround(at, at, COMPILED), 'used', !scene.at);
      }
    }
    await this.change(world, () => this.program.call('open', { ...Viewer.request(scene), pack: world.pack, canvas: this.canvasSize() }));
    this.scene = scene;
  }

  /** Whether the camera has come near squares of the cache that were not compiled. */
  needsMore(camera) {
    const { cache, squares } = this.world;
    return Boolean(cache) && !this.scene.encounter && notAmong(squaresAround(camera, camera, NEEDED), squares).length > 0;
  }

  async widen(camera) {
    const { cache, squares } = this.world;
    const around = squaresAround(camera, camera, COMPILED);
    // Where the player has been has to stay, so that the recording replays. The camera's trail between can go.
    const trail = [...squares, ...notAmong(around, squares)];
    const walked = this.program.call('state').walked.flatMap((tile) => squaresAround(tile, tile, NEEDED));
    const wanted = trail.length > MOST_SQUARES ? [...around, ...walked] : trail;
    // If it fails, it is not tried again for the same place.
    this.world.squares = trail;
    const world = await this.compile(cache, wanted, this.program.call('state').is_encounter ? 'all' : 'used', false);
    await this.change(world, () => this.program.call('widen', { pack: world.pack, canvas: this.canvasSize() }));
  }

  /** The scene for a new world. */
  sameScene() {
    const { encounter, content } = this.scene;
    return { encounter, content, at: encounter ? undefined : this.wantedPlace };
  }

  async openCache(files) {
    showProgress('Reading the cache');
    const cache = await Cache.open(this.wasm, files);
    try {
      await this.show(this.sameScene(), { cache });
    } finally {
      if (this.world.cache !== cache) cache.close();
      this.wantedPlace = undefined;
    }
  }

  async openFiles(files) {
    const ending = (file) => file.name.slice(file.name.lastIndexOf('.')).toLowerCase();
    const other = files.find((file) => !['.rcpack', '.actions', '.json', '.rcs'].includes(ending(file)));
    if (other)
      throw new Error(
        `${other.name}: it is no pack (.rcpack), action file (.actions) or encounter (.json with its .rcs). For a cache, open its folder.`,
      );
    const [packs, replays, tables] = ['.rcpack', '.actions', '.json'].map((end) => files.filter((file) => ending(file) === end));
    if (packs.length > 1 || replays.length > 1) throw new Error('Open one pack and one action file at a time.');
    if (packs.length + replays.length + tables.length === 0) throw new Error(`${files[0].name}: open a script together with its .json file.`);

    const scene = replays.length + tables.length > 0 ? { content: [] } : this.sameScene();
    for (const file of files.filter((one) => !packs.includes(one))) {
      const path = `/files/${file.name}`;
      this.program.write(path, await bytesOf(file));
      if (replays.includes(file)) scene.replay = path;
      if (!tables.includes(file)) continue;
      const isEncounter = (await file.text()).includes('rc-encounter');
      if (!isEncounter) scene.content.push(path);
      else if (replays.length === 0) scene.encounter = file.name;
    }
    if (packs.length > 0) showProgress(`Reading ${packs[0].name}`);
    try {
      await this.show(scene, packs.length > 0 ? { pack: this.store(packs[0].name, await bytesOf(packs[0])) } : this.world);
    } finally {
      if (packs.length > 0) this.wantedPlace = undefined;
    }
  }
}
