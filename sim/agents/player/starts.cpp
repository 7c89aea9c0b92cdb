#include "sim/agents/player/starts.hpp"

#include "libs/text/strings.hpp"
#include "sim/replay/replay.hpp"
#include "sim/replay/set_up.hpp"
#include "sim/systems/encounter/encounter.hpp"

namespace rc {
namespace {

/// Keeps the draws of a start apart from the world's own random numbers.
constexpr u64 kStartSeed = 0x7374617274;

std::string in_quotes(const std::string& name) {
    if (name.find_first_of("\"\n") != std::string::npos) fail("{} cannot be a name", name);
    return fmt::format("\"{}\"", name);
}

/// What changes the loadout that it is `like` into the kit.
std::string lines_of(const KitOptions& kit) {
    std::string text = kit.is_bare ? "strip\n" : "";
    if (kit.is_bare || kit.inventory) text += "unpack\n";
    for (const auto& [skill, level] : kit.levels.entries)
        text += fmt::format("base_level {} {}\n", in_quotes(skill), level);
    for (const NamedStack& stack : kit.worn) text += fmt::format("wear {} {}\n", in_quotes(stack.item), stack.count);
    for (const NamedStack& stack : kit.inventory.value_or(std::vector<NamedStack>()))
        text += fmt::format("give {} {}\n", in_quotes(stack.item), stack.count);
    if (kit.style) text += fmt::format("weapon_style {}\n", i64{*kit.style} + 1);
    return kit.autocast.empty() ? text : text + fmt::format("autocasts {}\n", in_quotes(kit.autocast));
}

/// A player's `start`, unless it is the only one and has no tile of its own.
std::string start_line(const PlayerOptions& options, size_t number, const World& plain) {
    const SeatOptions& seat = options.players.all[number];
    if (options.players.all.size() == 1 && !seat.at) return "";
    const Encounter* encounter = encounter_of(plain);
    Tile at = plain.player(PlayerId(0)).at;
    if (seat.at) {
        const auto [x, y] = *seat.at;
        at = encounter != nullptr ? encounter->arena.spot(x, y) : Tile(x, y, at.level);
    }
    return fmt::format("start {} {} {} as player{}\n", at.x, at.y, at.level, number);
}

World set_up_alone(ActionFile file, const std::shared_ptr<const Pack>& pack) {
    Tags tags;
    return set_up(file, pack, tags, {});
}

}  // namespace

Starts::Starts(const PlayerOptions& options, const StartOptions& start, const std::shared_ptr<const Pack>& pack)
    : encounter_(options.shared.encounter), wave_(start.wave) {
    for (const KitOptions& kit : start.loadout.all) add_variant(options, kit, pack);
    const World& first = variants_.front().world;
    const Encounter* encounter = encounter_of(first);
    const i64 waves = encounter != nullptr ? std::max<i64>(std::ssize(encounter->waves), 1) : 1;
    if (wave_.least < 1 || wave_.most > waves) fail("wave: expected one from 1 to {}", waves);
    add_draws("levels", "base_level", start.levels, first);
    add_draws("levels_now", "level", start.levels_now, first);
    // All make room before any takes it.
    ByName<Between> none = start.supplies;
    for (auto& entry : none.entries) entry.second = {};
    add_draws("supplies", "carry", none, first);
    add_draws("supplies", "carry", start.supplies, first);

    TickScratch scratch;
    for (const Variant& variant : variants_) {
        Game game = game_of(fullest_.emplace_back(variant.world), scratch);
        for (PlayerId id(0); id.value < std::ssize(game.world.players()); ++id.value) {
            for (const Draw& draw : draws_) {
                within(draw.name, [&] {
                    draw.grant->apply(game, id, draw.named, draw.number.least);
                    draw.grant->apply(game, id, draw.named, draw.number.most);
                });
            }
        }
    }
}

std::string Starts::encounter_line(int wave, const std::string& loadout) const {
    if (encounter_.empty()) return "";
    return EnvOptions{.encounter = encounter_, .wave = static_cast<u16>(wave), .loadout = loadout}.set_up_lines();
}

void Starts::add_variant(const PlayerOptions& options, const KitOptions& kit, const std::shared_ptr<const Pack>& pack) {
    if (encounter_.empty() && !kit.like.empty()) fail("loadout: a name needs an \"encounter\"");
    // The user's own lines are tried first, so that their errors count the lines as the list does.
    EnvOptions given = options.shared;
    given.loadout = kit.like;
    const ActionFile own = given.action_file();
    if (own.players.size() > 1) fail("set_up: a line cannot add a player; use the option \"players\"");
    const World plain = set_up_alone(own, pack);

    std::vector<std::string> blocks;
    for (size_t number = 0; number < options.players.all.size(); ++number) {
        const SeatOptions& seat = options.players.all[number];
        const bool is_placed = number == 0 && own.players[0].start;
        if (is_placed && seat.at) fail(R"(players[0].at: "set_up" has a start already)");
        std::string& block = blocks.emplace_back(is_placed ? "" : start_line(options, number, plain));
        if (seat.loadout && !seat.loadout->like.empty())
            block += fmt::format("kit {}\n", in_quotes(seat.loadout->like));
        block += within("loadout", [&] { return lines_of(seat.loadout.value_or(kit)); });
        if (number == 0) block += join(options.shared.set_up, "\n") + (options.shared.set_up.empty() ? "" : "\n");
    }
    std::string text = encounter_line(1, kit.like) + join(blocks, "");
    if (text.empty()) text = blocks[0] = given.set_up_lines();
    // No line gets a number, since the user has written none of them.
    ActionFile file = ActionFile::parse(blocks.size() > 1 ? "players or loadout" : "loadout", text, INT32_MIN / 2);
    variants_.push_back({kit.like, std::move(blocks), set_up_alone(std::move(file), pack)});
}

void Starts::add_draws(std::string_view key, std::string_view word, const ByName<Between>& table, const World& world) {
    const Grant& grant = *std::ranges::find(grants(), word, &Grant::word);
    ContentNames names(world.content());
    for (const auto& entry : table.entries) {
        within(fmt::format("{}.{}", key, entry.first), [&] {
            if (entry.second.least < grant.least || entry.second.most > grant.most)
                fail("expected numbers from {} to {}", grant.least, grant.most);
            draws_.push_back({&grant, names.resolve(grant.noun, entry.first), in_quotes(entry.first), entry.second});
        });
    }
}

void Starts::begin(World& world, u64 seed, TickScratch& scratch, std::string* lines) const {
    Random random{seed ^ kStartSeed};
    const Variant& variant = variants_[static_cast<size_t>(random.below(static_cast<int>(variants_.size())))];
    const int wave = wave_.draw(random);
    world = variant.world;
    if (lines != nullptr) *lines = encounter_line(wave, variant.loadout);
    Game game = game_of(world, scratch);
    for (PlayerId id(0); id.value < std::ssize(world.players()); ++id.value) {
        if (lines != nullptr) *lines += variant.blocks[static_cast<size_t>(id.value)];
        for (const Draw& draw : draws_) {
            const i32 number = draw.number.draw(random);
            draw.grant->apply(game, id, draw.named, number);
            if (lines != nullptr) *lines += fmt::format("{} {} {}\n", draw.grant->word, draw.name, number);
        }
    }
    if (lines != nullptr) *lines += fmt::format("seed {}\n", seed);
    open_run(world, encounter_.empty() ? 0 : wave, seed, scratch);
}

}  // namespace rc
