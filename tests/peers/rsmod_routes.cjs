// Runs the shared routes through rsmod-pathfinder and through rc-bench, side by side. It also compares the two finders'
// routes to locs, which the shared answers do not cover. `make bench-routes` calls it.

const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const zlib = require("node:zlib");

const [build, shared] = process.argv.slice(2).map((folder) => path.resolve(folder));
const peer = require(path.join(build, "peer/node_modules/@2004scape/rsmod-pathfinder"));
const client = path.join(shared, "osrs-1/client");
const pack = path.join(build, "peer/varrock.rcpack");
const routesFile = path.join(client, "routes.jsonl");
const REPEATS = 5;

const parseLines = (text) => text.trim().split("\n").map((line) => JSON.parse(line));

function run(program, args, input) {
  const options = { input, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 };
  return execFileSync(path.join(build, "bin", program), args, options);
}

function loadCollision() {
  for (let x = 48; x <= 52; x++) {
    for (let y = 51; y <= 55; y++) {
      const flags = zlib.gunzipSync(fs.readFileSync(path.join(client, `collision/${x}_${y}.flags.gz`)));
      for (let i = 0; i < 16384; i++) {
        peer.__set(x * 64 + (i & 63), y * 64 + ((i >> 6) & 63), i >> 12, flags.readUInt32LE(i * 4));
      }
    }
  }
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

loadCollision();
run("rc-export", ["regions", "--cache", path.join(shared, "osrs-1/cache"), "--regions", "48,51:52,55", "-o", pack]);
const cases = parseLines(fs.readFileSync(routesFile, "utf8")).filter((one) => one.query.op === "route");
const queries = cases.map((one) => one.query);
const right = cases.filter((one) => agrees(one.query, one.answer.waypoints)).length;
console.log(`rsmod-pathfinder gives the shared answer to ${right} of ${cases.length} routes`);

const toLocs = locQueries(queries);
const answers = parseLines(run("rc-simulate", ["query", "--pack", pack], toLocs.map((q) => JSON.stringify(q)).join("\n")));
const differing = toLocs.filter((query, i) => !agrees(query, answers[i].waypoints));
console.log(`the two agree on ${toLocs.length - differing.length} of ${toLocs.length} routes to locs`);
if (differing.length > 0) console.log(`first to differ: ${JSON.stringify(differing[0])}`);

const theirs = timePeer(queries);
console.log(`${"rsmod-pathfinder 5.0.4".padEnd(24)}${theirs.toFixed(2).padStart(8)} µs a route`);
const args = ["--pack", pack, "--routes", routesFile, "--filter", "routes", "--repeats", String(REPEATS), "--json"];
for (const { name, microseconds } of JSON.parse(run("rc-bench", args))) {
  console.log(`${name.padEnd(24)}${microseconds.toFixed(2).padStart(8)} µs a route, ${(theirs / microseconds).toFixed(1)} times as fast`);
}
process.exitCode = right === cases.length && differing.length === 0 ? 0 : 1;
