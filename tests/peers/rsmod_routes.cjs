// Runs the shared routes, and seeded ones all over build 1's world, through rsmod-pathfinder and through rc-bench, side
// by side. It also compares the two finders' answers where the shared ones do not reach. `make bench-routes` calls it.

const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const zlib = require("node:zlib");

const [build, shared] = process.argv.slice(2).map((folder) => path.resolve(folder));
const peer = require(path.join(build, "peer/node_modules/@2004scape/rsmod-pathfinder"));
const client = path.join(shared, "osrs-1/client");
const pack = path.join(build, "peer/world.rcpack");
const routesFile = path.join(client, "routes.jsonl");
const REPEATS = 3;

const parseLines = (text) => text.trim().split("\n").map((line) => JSON.parse(line));

function run(program, args, input) {
  const options = { input, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 };
  return execFileSync(path.join(build, "bin", program), args, options);
}

/** Gives each square's flags, by "x_y". */
function loadCollision() {
  const squares = new Map();
  for (const name of fs.readdirSync(path.join(client, "collision")).filter((one) => one.endsWith(".flags.gz")).sort()) {
    const [x, y] = name.split(/[_.]/).map(Number);
    const flags = zlib.gunzipSync(fs.readFileSync(path.join(client, "collision", name)));
    for (let i = 0; i < 16384; i++) {
      peer.__set(x * 64 + (i & 63), y * 64 + ((i >> 6) & 63), i >> 12, flags.readUInt32LE(i * 4));
    }
    squares.set(`${x}_${y}`, flags);
  }
  return squares;
}

/** Routes of up to 63 tiles on the ground, each from where a mover of that size has room to any tile. */
function worldQueries(squares, size) {
  const SOLID = 0x240100;
  let state = size;
  const below = (count) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * count);
  const flagsAt = (x, y) => squares.get(`${x >> 6}_${y >> 6}`)?.readUInt32LE(((y & 63) * 64 + (x & 63)) * 4);
  const hasRoom = (x, y) =>
    Array.from({ length: size * size }).every((_, i) => ((flagsAt(x + (i % size), y + Math.floor(i / size)) ?? SOLID) & SOLID) === 0);
  const names = [...squares.keys()];
  const queries = [];
  while (queries.length < 2000) {
    const from = names[below(names.length)].split("_").map((square) => square * 64 + below(64));
    const range = 1 + below(63);
    const to = from.map((place) => place - range + below(2 * range + 1));
    if (hasRoom(...from) && flagsAt(...to) !== undefined) queries.push({ op: "route", level: 0, from, to, size, move_near: true });
  }
  return queries;
}

function peerRoute(q) {
  const shape = q.shape ?? (q.dest_width ? -2 : -1);
  return peer.findPath(q.level, q.from[0], q.from[1], q.to[0], q.to[1], q.size, q.dest_width ?? 1, q.dest_height ?? 1,
    q.rotation ?? 0, shape, q.move_near, q.approach_mask ?? 0, 25, peer.CollisionType.NORMAL);
}

function agrees(query, waypoints) {
  const theirs = Array.from(peerRoute(query), (packed) => [(packed >> 14) & 0x3fff, packed & 0x3fff]);
  return JSON.stringify(theirs) === JSON.stringify(waypoints);
}

/** Microseconds of CPU time a route, in the best of several passes. */
function timePeer(queries) {
  let best = Infinity;
  for (let pass = 0; pass < REPEATS; pass++) {
    const start = process.cpuUsage();
    for (const query of queries) peerRoute(query);
    const used = process.cpuUsage(start);
    best = Math.min(best, (used.user + used.system) / queries.length);
  }
  return best;
}

/**
 * The shared routes again, each to a loc of every shape, with varied rotations, sizes and closed sides. Walls and their
 * decorations get movers of size 1 only: for larger ones this port can end across another wall, which rsmod itself does not.
 */
function locQueries(queries) {
  return queries.flatMap((query, i) =>
    Array.from({ length: 23 }, (_, shape) => {
      const fills = shape >= 10;
      return { ...query, shape, size: fills ? query.size : 1, rotation: (i + shape) % 4, approach_mask: i % 3 ? 0 : (i >> 2) % 16,
        dest_width: fills ? 1 + (i % 3) : 1, dest_height: fills ? 1 + ((i >> 2) % 4) : 1 };
    }));
}

/** Gives whether the two finders agree on all. */
function compare(queries, subject) {
  const answers = parseLines(run("rc-simulate", ["query", "--pack", pack], queries.map((q) => JSON.stringify(q)).join("\n")));
  const differing = queries.filter((query, i) => !agrees(query, answers[i].waypoints));
  console.log(`the two agree on ${queries.length - differing.length} of ${queries.length} ${subject}`);
  if (differing.length > 0) console.log(`first to differ: ${JSON.stringify(differing[0])}`);
  return differing.length === 0;
}

function race(queries, subject) {
  const file = path.join(build, "peer/routes.jsonl");
  fs.writeFileSync(file, queries.map((query) => JSON.stringify(query)).join("\n"));
  const theirs = timePeer(queries);
  const args = ["--pack", pack, "--routes", file, "--filter", "routes", "--repeats", String(REPEATS), "--json"];
  console.log(`${subject}\n  ${"rsmod-pathfinder 5.0.4".padEnd(24)}${theirs.toFixed(2).padStart(8)} µs a route`);
  for (const { name, microseconds } of JSON.parse(run("rc-bench", args))) {
    console.log(`  ${name.padEnd(24)}${microseconds.toFixed(2).padStart(8)} µs a route, ${(theirs / microseconds).toFixed(1)} times as fast`);
  }
}

const squares = loadCollision();
run("rc-export", ["regions", "--cache", path.join(shared, "osrs-1/cache"), "--headless", "-o", pack]);
const cases = parseLines(fs.readFileSync(routesFile, "utf8")).filter((one) => one.query.op === "route");
const queries = cases.map((one) => one.query);
const right = cases.filter((one) => agrees(one.query, one.answer.waypoints)).length;
console.log(`rsmod-pathfinder gives the shared answer to ${right} of ${cases.length} routes`);

const bySize = [1, 2, 3, 4, 5].map((size) => worldQueries(squares, size));
const agreed = [compare(locQueries(queries), "routes to locs"), compare(bySize.flat(), "routes all over the world")];

race(queries, "The shared routes, around Varrock");
bySize.forEach((routes, i) => race(routes, `All over the world, size ${i + 1}`));
process.exitCode = right === cases.length && agreed.every(Boolean) ? 0 : 1;
