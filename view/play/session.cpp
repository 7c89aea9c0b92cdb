#include "view/play/session.hpp"

#include <algorithm>
#include <chrono>

#include "libs/text/encoding.hpp"
#include "libs/text/strings.hpp"
#include "sim/replay/grammar.hpp"
#include "view/play/art_cues.hpp"
#include "view/play/cues.hpp"

namespace rc::view {
namespace {

constexpr size_t kSnapshotBytes = size_t{64} << 20;
constexpr size_t kMostLogLines = 20000;
constexpr auto kLongestSeek = std::chrono::milliseconds(50);
/// After a stall the world slows down, rather than jumping.
constexpr double kLongestFrame = 0.5;

/// The middle of Varrock, or else the open tile that is nearest to the middle of the pack.
Tile good_start(const Pack& pack) {
    constexpr Tile kVarrock{3212, 3424, 0};
    if (pack.manifest().start.level >= 0) return pack.manifest().start;
    if (pack.collision().is_loaded(kVarrock)) return kVarrock;
    if (pack.squares().empty())
        fail("{}: it has no map to show; make one with \"rc-export regions\"", pack.file().name());
    const Tile corner(pack.squares()[pack.squares().size() / 2].origin(), 0);
    const auto cost = [&](Tile at) {
        return std::pair((pack.collision().flags(at) & kSolid) != 0,
                         std::abs(at.x - corner.x - 32) + std::abs(at.y - corner.y - 32));
    };
    Tile best = corner;
    for (int i = 0; i < kSquareSize * kSquareSize; ++i) {
        if (const Tile at = corner.moved(i % kSquareSize, i / kSquareSize); cost(at) < cost(best)) best = at;
    }
    return best;
}

}  // namespace

std::string free_play(const Pack& pack, std::optional<Tile> start) {
    const Tile at = start ? *start : good_start(pack);
    return fmt::format("preset full_game\nstart {} {} {}\n", at.x, at.y, at.level);
}

Session::Session(std::shared_ptr<const Pack> pack, std::string name, const std::string& text, const Notes& notes)
    : pack_(std::move(pack)),
      file_(ActionFile::parse(std::move(name), text)),
      replay_(file_, pack_, notes),
      names_(replay_.world().content()),
      art_(std::make_shared<FightArt>(pack_)) {
    const std::string plain = plain_typography(text);
    for (const std::string_view line : split(std::string_view(plain).substr(0, plain.find_last_not_of('\n') + 1), '\n'))
        lines_.emplace(lines_.size() + 1, line);
    if (!file_.relative_lines.empty()) settle_ticks();
    cast_.follow(world());
    for (const std::string& failure : replay_.failures())
        log_.push_back({.text = failure, .weight = LogLine::Weight::trouble});
    keep_snapshot();
}

void Session::settle_ticks() {
    const auto settle = [&](const auto& timed) {
        if (std::ranges::count(file_.relative_lines, timed.line, &RelativeLine::line) == 0) return;
        std::string& line = lines_.at(timed.line);
        const size_t mark = line.find('@');
        line.replace(mark, line.find_first_of(" \t,;", mark) - mark, fmt::format("@{}", timed.tick));
    };
    std::ranges::for_each(replay_.file().actions, settle);
    std::ranges::for_each(replay_.file().expectations, settle);
    std::string text;
    for (const auto& [number, line] : lines_) text += line + "\n";
    file_ = ActionFile::parse(file_.name, text);
}

i64 Session::last_tick() const {
    return std::max({reached_, file_.actions.empty() ? 0 : file_.actions.back().tick + 1,
                     file_.expectations.empty() ? 0 : file_.expectations.back().tick});
}

void Session::keep_snapshot() {
    if (tick() % snapshot_interval_ != 0 || snapshots_.contains(tick())) return;
    snapshots_.emplace(tick(), Snapshot{world(), cast_});
    const size_t bytes = world().size_in_bytes() + cast_.npcs.size() * sizeof(Performer);
    if (snapshots_.size() <= std::max<size_t>(kSnapshotBytes / bytes, 8)) return;
    snapshot_interval_ *= 2;
    std::erase_if(snapshots_, [&](const auto& entry) { return entry.first % snapshot_interval_ != 0; });
}

void Session::step() {
    for (auto deed = std::ranges::lower_bound(deeds_, tick(), {}, &Deed::tick);
         deed != deeds_.end() && deed->tick == tick(); ++deed)
        replay_.submit(deed->player, deed->action);
    const size_t failures = replay_.failures().size();
    replay_.step(scratch_);
    cast_.follow(world());
    take_cues(cast_, world(), with_art_cues(cast_, world(), *art_));
    keep_snapshot();
    if (tick() <= reached_) return;
    reached_ = tick();
    log_events(world(), tags(), log_);
    for (const std::string& failure : std::span(replay_.failures()).subspan(failures))
        log_.push_back({.tick = tick(), .text = failure, .weight = LogLine::Weight::trouble});
    while (log_.size() > kMostLogLines) log_.pop_front();
}

void Session::rewind_to(i64 tick) {
    ++jumps_;
    const auto& [from, snapshot] = *std::prev(snapshots_.upper_bound(tick));
    if (this->tick() >= from && this->tick() <= tick) return;
    replay_.resume(snapshot.world);
    cast_ = snapshot.cast;
}

void Session::seek(i64 tick, double phase) {
    destination_.reset();
    rewind_to(std::max<i64>(tick, 0));
    while (this->tick() < tick) step();
    phase_ = this->tick() > 0 ? phase : 1;
}

void Session::advance(double seconds) {
    if (destination_) {
        rewind_to(*destination_);
        const auto end = std::chrono::steady_clock::now() + kLongestSeek;
        while (tick() < *destination_ && std::chrono::steady_clock::now() < end) step();
        if (tick() == *destination_) destination_.reset();
        phase_ = 1;
    } else if (is_playing) {
        phase_ += std::min(seconds, kLongestFrame) * speed / kSecondsPerTick;
        while (phase_ > 1) {
            step();
            phase_ -= 1;
        }
    }
}

void Session::branch(PlayerId player) {
    const auto drop = [&](int line, bool is_dropped) { return is_dropped && lines_.erase(line) > 0; };
    const size_t dropped =
        std::erase_if(file_.actions,
                      [&](const TimedAction& timed) {
                          return drop(timed.line, timed.tick >= tick() && std::cmp_equal(timed.player, player.value));
                      }) +
        std::erase_if(file_.expectations, [&](const Expectation& one) { return drop(one.line, one.tick > tick()); });
    if (dropped > 0) {
        World now = world();
        replay_ = Replay(file_, pack_);
        replay_.resume(std::move(now));
    }
    // Several actions for one coming tick add up, but only until that tick has been run.
    if (reached_ > tick())
        std::erase_if(deeds_, [&](const Deed& deed) { return deed.tick >= tick() && deed.player == player; });
    snapshots_.erase(snapshots_.upper_bound(tick()), snapshots_.end());
    std::erase_if(log_, [&](const LogLine& line) { return line.tick > tick(); });
    reached_ = tick();
}

void Session::act(PlayerId player, const Action& action) {
    destination_.reset();
    std::string line = action_line(world(), names_, tags(), player, action);
    branch(player);
    log_.push_back({tick(), line, world().player(player).at});
    deeds_.insert(std::ranges::upper_bound(deeds_, tick(), {}, &Deed::tick), {tick(), player, action, std::move(line)});
}

std::string Session::action_file() {
    std::string text;
    for (const auto& [number, line] : lines_) text += line + "\n";
    for (const Deed& deed : deeds_) text += deed.line + "\n";
    const i64 now = tick();
    const i64 reached = reached_;
    const double phase = phase_;
    seek(std::max(reached_, deeds_.empty() ? 0 : deeds_.back().tick + 1));
    text += fmt::format("@{} expect hash {}\n", tick(), hash_text(world()));
    seek(now, phase);
    // Looking ahead for the hash does not count as having been there.
    reached_ = reached;
    std::erase_if(log_, [&](const LogLine& line) { return line.tick > reached; });
    return text;
}

}  // namespace rc::view
