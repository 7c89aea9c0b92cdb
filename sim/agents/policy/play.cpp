#include "sim/agents/policy/play.hpp"

#include "formats/pack/pack.hpp"
#include "sim/agents/policy/agent.hpp"
#include "sim/replay/grammar.hpp"
#include "sim/systems/combat/hits.hpp"
#include "sim/systems/encounter/hazards.hpp"
#include "sim/systems/levels/levels.hpp"

namespace rc {
namespace {

constexpr PlayerId kPlayer(0);

/// Adds up the events of a run.
class Scorer {
public:
    Scorer(Tally& tally, const World& world) : tally_(tally), before_(world.players().begin(), world.players().end()) {
        watch(world);
    }

    void watch(const World& world) {
        for (size_t slot = 0; slot < world.npcs().size(); ++slot) {
            if (world.npcs()[slot].id)
                kinds_[Actor::of(world.handle_of(slot)).value] = &stats_of(world, world.npcs()[slot]);
        }
        for (const Event& event : world.events()) count(world, event);
        if (world.dropped_events() > 0) ++tally_.measures["overflow: events"];
        std::erase_if(attacks_, [&](const Attack& attack) { return attack.due < world.now() - 1; });
        for (size_t i = 0; i < before_.size(); ++i)
            count_drains(std::exchange(before_[i], world.players()[i]), world.players()[i]);
    }

    void finish(const World& world) {
        for (size_t slot = 0; slot < world.npcs().size(); ++slot) {
            const Actor npc = Actor::of(world.handle_of(slot));
            if (is_alive(world, npc))
                tally_.outcomes["left: " + kind_of(npc)->name] += level_of(world, npc, Skill::hitpoints);
        }
    }

private:
    struct Attack {
        Actor source;
        i32 due = 0;
        Style style = Style::typeless;
        std::string_view name;
    };

    void count(const World& world, const Event& event) {
        const NpcStats* subject = kind_of(event.subject());
        auto& measures = tally_.measures;
        if (event.type == EventType::attacked && subject != nullptr &&
            static_cast<size_t>(event.id) < subject->attacks.size()) {
            const NpcAttack& attack = subject->attacks[static_cast<size_t>(event.id)];
            const auto style = static_cast<Style>(event.detail);
            if (attack.hits > 0)
                attacks_.push_back({event.subject(), world.now() - 1 + event.amount, style,
                                    attack.name.empty() ? name_of(style) : attack.name});
        }
        if (event.type == EventType::hit && event.player && event.amount > 0) {
            measures[source_of(world, event)] += event.amount;
            measures["damage"] += event.amount;
        }
        if (event.type == EventType::healed && subject != nullptr) measures["healed: " + subject->name] += event.amount;
        if (event.type == EventType::frozen && event.player) measures["frozen"] += event.amount;
        if (event.type == EventType::cue) measures[tag_text(world, event.id)] += event.amount;
        if (event.type == EventType::lost) ++measures["loss"];
        if (event.type == EventType::died && event.player && world.players().size() > 1) ++measures["deaths"];
        if (event.type == EventType::overflow)
            ++measures[fmt::format("overflow: {}", name_of(static_cast<Overflow>(event.id)))];
        if (event.type == EventType::refused && event.reason != Refusal::dead)
            ++measures[fmt::format("refused: {}, {}", name_of(event.action), name_of(event.reason))];
        if (subject != nullptr && world.ticks() > 0) count_outcome(event, subject->name);
    }

    void count_outcome(const Event& event, const std::string& npc) {
        if (event.type == EventType::spawned) ++tally_.outcomes["spawned: " + npc];
        if (event.type == EventType::transformed) ++tally_.outcomes["became: " + npc];
        if (event.type == EventType::hit && event.amount == 0 && event.other.is_player())
            ++tally_.outcomes["unhurt: " + npc];
    }

    /// A boost that wears off is no drain, and hitpoints are counted as damage.
    void count_drains(const Player& before, const Player& player) {
        for (size_t skill = 0; skill < kSkillCount; ++skill) {
            const int lost = std::min(before.levels[skill], player.base_levels[skill]) - player.levels[skill];
            if (lost > 0 && static_cast<Skill>(skill) != Skill::hitpoints)
                tally_.outcomes[fmt::format("drained: {}", name_of(static_cast<Skill>(skill)))] += lost;
        }
        if (player.energy < before.energy) tally_.outcomes["drained: energy"] += before.energy - player.energy;
    }

    static std::string tag_text(const World& world, i32 tag) {
        const std::vector<std::string>& tags = world.content().tags;
        return static_cast<size_t>(tag) < tags.size() ? tags[static_cast<size_t>(tag)] : std::to_string(tag);
    }

    const NpcStats* kind_of(Actor actor) const {
        const auto found = kinds_.find(actor.value);
        return found != kinds_.end() ? found->second : nullptr;
    }

    std::string source_of(const World& world, const Event& hit) const {
        if (hit.cause >= 0) return tag_text(world, hit.cause);
        if (static_cast<Splat>(hit.detail) != Splat::damage)
            return std::string(name_of(static_cast<Splat>(hit.detail)));
        const NpcStats* source = kind_of(hit.other);
        if (source == nullptr) return "other";
        const auto attack = std::ranges::find_if(attacks_, [&](const Attack& one) {
            return one.source == hit.other && one.due < world.now() && static_cast<i32>(one.style) == hit.id;
        });
        return fmt::format("{}: {}", source->name,
                           attack != attacks_.end() ? attack->name : name_of(static_cast<Style>(hit.id)));
    }

    Tally& tally_;
    /// As they were after the last tick.
    std::vector<Player> before_;
    /// Also of those that are gone.
    std::map<i32, const NpcStats*> kinds_;
    std::vector<Attack> attacks_;
};

bool has_won_wave(const World& world) {
    return std::ranges::count(world.events(), EventType::wave_won, &Event::type) > 0;
}

}  // namespace

void Tally::add(const Tally& more) {
    runs += more.runs;
    wins += more.wins;
    ticks += more.ticks;
    for (const auto& [name, amount] : more.measures) measures[name] += amount;
    for (const auto& [name, amount] : more.outcomes) outcomes[name] += amount;
}

i64 Tally::sum(std::string_view pattern) const {
    const auto sum_of = [&](const std::map<std::string, i64>& table) {
        i64 total = 0;
        for (const auto& [name, amount] : table) total += fits_pattern(name_key(name), name_key(pattern)) ? amount : 0;
        return total;
    };
    return sum_of(measures) + (pattern.starts_with('*') ? 0 : sum_of(outcomes));
}

std::string set_up_lines(const Encounters& all, const PlayOptions& options) {
    const Encounter& encounter = all.encounter;
    std::string text =
        options.encounter.empty() ? "encounter " + encounter.name : fmt::format("encounter \"{}\"", options.encounter);
    if (options.wave != 1) text += fmt::format(" wave {}", options.wave);
    if (!options.loadout.empty()) text += fmt::format(" loadout \"{}\"", options.loadout);
    text += fmt::format("\nseed {}", options.seed);
    const std::span<const std::string> team = all.policy ? all.policy->team : std::span<const std::string>();
    const size_t players = options.players > 0 ? static_cast<size_t>(options.players) : team.size();
    const Tile start = encounter.arena_of_wave(options.wave).start;
    for (size_t i = 0; i < players; ++i) {
        text += fmt::format("\nstart {} {} {} as player{}", start.x, start.y, start.level, i);
        if (options.loadout.empty() && !team.empty()) text += fmt::format("\nkit \"{}\"", team[i % team.size()]);
    }
    for (const std::string& line : options.set_up) text += "\n" + line;
    return text;
}

Tally play(const std::shared_ptr<const Pack>& pack, const PlayOptions& options, const PlayListener& listener) {
    const Encounter& encounter = *encounter_in(pack->content());
    const std::string set_up = set_up_lines(*pack->content().encounters, options);
    TickScratch scratch;
    Replay replay(ActionFile::parse(encounter.name, set_up), pack, {}, scratch);
    const World& world = replay.world();
    std::vector<Agent> agents = agents_for(world, options.seed, options.without);
    ContentNames names(pack->content());
    Tally tally{.runs = 1};
    Scorer scorer(tally, world);
    if (listener.on_line) listener.on_line(set_up);
    while (encounter_state(world).is_on && world.ticks() < options.ticks && tally.wins == 0) {
        for (PlayerId id(0); id.value < std::ssize(agents); ++id.value) {
            for (const Action& action : agents[static_cast<size_t>(id.value)].decide(world, scratch)) {
                if (!world.player(id).is_alive()) continue;
                if (listener.on_line) listener.on_line(action_line(world, names, replay.tags(), id, action));
                replay.submit(id, action);
            }
        }
        replay.step(scratch);
        scorer.watch(world);
        if (listener.after_tick) listener.after_tick(world);
        if (encounter_state(world).ending == Ending::won || (options.one_wave && has_won_wave(world))) tally.wins = 1;
    }
    scorer.finish(world);
    tally.ticks = world.ticks();
    if (listener.on_line && encounter_state(world).ending != Ending::none)
        listener.on_line(fmt::format("@{} expect {}", world.ticks(), name_of(encounter_state(world).ending)));
    if (listener.on_line) listener.on_line(fmt::format("@{} expect hash {}", world.ticks(), hash_text(world)));
    return tally;
}

Tally play_many(const std::shared_ptr<const Pack>& pack, PlayOptions options, int runs) {
    Tally tally;
    for (int run = 0; run < runs; ++run, ++options.seed) tally.add(play(pack, options));
    return tally;
}

std::string draw_arena(const World& world) {
    const Arena& arena = encounter_of(world)->arena_at(world.player(kPlayer).at.point());
    const auto letter_at = [&](Point at) {
        if (std::ranges::any_of(world.players(), [&](const Player& player) { return player.at.point() == at; }))
            return '@';
        for (const NpcState& npc : world.npcs()) {
            if (npc.is_present() && npc.area().overlaps({at})) return (stats_of(world, npc).name + "?").front();
        }
        if (world.map().has_any(at.x, at.y, arena.origin.level, kSolid))
            return arena.letter_at(at) == Arena::kPit ? '~' : '#';
        for (const Hazard& hazard : world.all<Hazard>()) {
            const HazardKind* kind = kind_of(world, hazard);
            if (kind != nullptr && covers(*kind, hazard, at))
                return kind->harmless ? '+' : (hazard.stage == Hazard::Stage::warning ? '!' : '*');
        }
        return '.';
    };
    std::string text;
    for (int y = arena.height; y-- > 0; text += '\n') {
        for (int x = 0; x < arena.width; ++x) text += letter_at(arena.spot(x, y).point());
    }
    return text;
}

}  // namespace rc
