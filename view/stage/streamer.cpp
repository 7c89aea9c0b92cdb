#include "view/stage/streamer.hpp"

#include <algorithm>

namespace rc::view {
namespace {

constexpr double kSquareUnits = kSquareSize * kTileSize;
/// Large locs reach over a border, and a square should be there before the camera is.
constexpr double kMargin = 8 * kTileSize;
constexpr size_t kTerrainsKept = 48;

double gap_to(SquareId square, Vec2 place) {
    const Vec2 gap = glm::abs(middle_of(square.origin(), kSquareSize) - place) - kSquareUnits / 2;
    return std::max(gap.x, gap.y);
}

}  // namespace

Streamer::Streamer(const Materials& materials, size_t budget_bytes, int threads)
    : materials_(materials), budget_(budget_bytes), terrain_(materials.library(), {}, kTerrainsKept) {
    for (int i = 0; i < threads; ++i) workers_.emplace_back([this] { work(); });
}

Streamer::~Streamer() {
    {
        const std::scoped_lock lock(mutex_);
        is_closing_ = true;
    }
    changed_.notify_all();
    for (std::thread& worker : workers_) worker.join();
}

Streamer::Squares Streamer::around(Vec2 middle, double reach) {
    std::vector<SquareId> wanted;
    for (const SquareId id : materials_.library().source().squares()) {
        if (gap_to(id, middle) <= reach + kMargin) wanted.push_back(id);
    }
    std::unique_lock lock(mutex_);
    Squares ready;
    for (const SquareId id : wanted) {
        if (const auto found = kept_.find(id); found != kept_.end()) ready.push_back(found->second);
    }
    std::stable_sort(wanted.begin(), wanted.end(),
                     [&](SquareId a, SquareId b) { return gap_to(a, middle) < gap_to(b, middle); });
    middle_ = middle;
    wanted_ = std::move(wanted);
    if (next()) workers_.empty() ? stage_next(lock) : changed_.notify_all();
    return ready;
}

void Streamer::wait() {
    std::unique_lock lock(mutex_);
    while (workers_.empty() && next()) stage_next(lock);
    changed_.wait(lock, [&] { return in_progress_.empty() && !next(); });
}

Streamer::Status Streamer::status() const {
    const std::scoped_lock lock(mutex_);
    Status status{kept_.size(), bytes_};
    const size_t room = affordable();
    for (size_t i = 0; i < wanted_.size(); ++i) {
        if (!kept_.contains(wanted_[i])) ++(i < room ? status.pending : status.over_budget);
    }
    return status;
}

size_t Streamer::affordable() const {
    size_t sum = 0;
    for (size_t i = 0; i < wanted_.size(); ++i) {
        if (const auto known = sizes_.find(wanted_[i]); known != sizes_.end()) sum += known->second;
        if (sum > budget_) return std::max<size_t>(i, 1);
    }
    return wanted_.size();
}

std::optional<SquareId> Streamer::next() const {
    for (const SquareId id : std::span(wanted_).first(affordable())) {
        if (!kept_.contains(id) && !in_progress_.contains(id)) return id;
    }
    return std::nullopt;
}

void Streamer::trim() {
    const auto needed = std::span(wanted_).first(affordable());
    const auto spareness = [&](const auto& entry) {
        return std::pair(std::ranges::count(needed, entry.first) == 0, gap_to(entry.first, middle_));
    };
    while (bytes_ > budget_ && !kept_.empty()) {
        const auto spare = std::max_element(kept_.begin(), kept_.end(),
                                            [&](const auto& a, const auto& b) { return spareness(a) < spareness(b); });
        if (!spareness(*spare).first) return;
        bytes_ -= sizes_[spare->first];
        kept_.erase(spare);
    }
}

std::shared_ptr<const StagedSquare> Streamer::stage(SquareId id) const {
    try {
        return std::make_shared<const StagedSquare>(stage_square(Surroundings(terrain_, id), materials_, state_));
    } catch (const std::exception& error) {
        materials_.library().gaps().add({GapType::damaged, fmt::format("square {}", to_string(id)), error.what(),
                                         Tile(id.origin(), 0).moved(kSquareSize / 2, kSquareSize / 2)});
        return std::make_shared<const StagedSquare>(StagedSquare{id, {id.origin()}});
    }
}

void Streamer::stage_next(std::unique_lock<std::mutex>& lock) {
    const SquareId id = *next();
    in_progress_.insert(id);
    lock.unlock();
    auto square = stage(id);
    lock.lock();
    in_progress_.erase(id);
    bytes_ += sizes_[id] = square->size_in_bytes();
    kept_[id] = std::move(square);
    trim();
    changed_.notify_all();
}

void Streamer::work() {
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [&] { return is_closing_ || next(); });
        if (is_closing_) return;
        stage_next(lock);
    }
}

}  // namespace rc::view
