// What a world keeps to save work, such as its agenda, never changes a result. A snapshot keeps none of it.

#include "formats/compile/encounter/encounter_compiler.hpp"
#include "sim/query/attack_outcome.hpp"
#include "sim/systems/equipment/equipment.hpp"
#include "sim/systems/levels/levels.hpp"
#include "sim/world/collision.hpp"
#include "sim/world/snapshot.hpp"
#include "tests/support/agents.hpp"
#include "tests/support/fights.hpp"

namespace rc::test {
namespace {

constexpr PlayerId kPlayer(0);

TEST(KeptAnswers, AWorldThatForgetsThemInEveryTickPlaysTheSame) {
    for (const std::string& name : built_in_encounters()) {
        if (!is_among_encounters(name)) continue;
        Agents agents(fmt::format(R"("encounter": "{}", "worlds": 2, "threads": 1)", name));
        Batch& batch = agents.batch;
        for (u64 step = 0; step < 250; ++step) {
            batch.restore(1, batch.episode(0).snapshot(batch.task()), agents.buffers);
            // Most of it is kept only while the player stands still.
            std::ranges::fill(agents.actions, 0);
            for (size_t world = 0; world < 2 && step % 16 < 5; ++world) agents.choose_at_random(world, step);
            agents.step();
            ASSERT_EQ(hash_of(batch.episode(0).world()), hash_of(batch.episode(1).world())) << name << ", " << step;
        }
    }
}

TEST(KeptAnswers, OneWhoStoodInPositionMovesOnceTheLineIsBlocked) {
    const auto pack = demo_with(R"("npcs": [{"name": "Archer", "hitpoints": 200, "attackable": true,
        "attacks": [{"style": "ranged", "max_hit": 0}]}])");
    World start = play(
                      "spawns off\nstart 121 127 0\nwear Shortbow\nwear \"Bronze arrow\" 50\nspawn Archer 125 127 0 "
                      "wander 0 as foe\n"
                      "@0 attack foe\n@6 expect position 121 127 0",
                      pack)
                      .world();
    const size_t slot = start.player(kPlayer).intent.npc.slot;
    ASSERT_EQ(start.npcs()[slot].mode, NpcMode::fighting);
    ASSERT_EQ(start.npcs()[slot].at, Tile(125, 127, 0));
    World world = start;
    ASSERT_TRUE(add_collision(world, {{123, 127, 0}, 1, 1, kLocFills | for_projectiles(kLocFills)}));
    tick(start, shared_scratch());
    tick(world, shared_scratch());
    EXPECT_EQ(start.npcs()[slot].at, Tile(125, 127, 0));
    EXPECT_EQ(start.player(kPlayer).at, Tile(121, 127, 0));
    EXPECT_EQ(world.npcs()[slot].at, Tile(124, 127, 0));
    EXPECT_NE(world.player(kPlayer).at, Tile(121, 127, 0));
}

TEST(KeptAnswers, AnNpcsAttackFollowsItsLevelsAsTheyAreDrainedAndRestored) {
    const auto pack = demo_with(R"("npcs": [{"name": "Brute", "hitpoints": 200, "attackable": true,
        "levels": {"attack": 91, "strength": 191}, "accuracy": {"melee": 36}, "attacks": [{"style": "crush"}]}])");
    World world = play("spawns off\nstart 121 127 0\nspawn Brute 122 127 0 wander 0", pack).world();
    const Actor brute = Actor::of(world.handle_of(0));
    const auto figures = [&] {
        Game game = game_of(world, shared_scratch());
        const NpcAttack& attack = stats_of(world, world.npcs()[0]).attacks[0];
        const AttackOutcome outcome = outcome_of_attack(game, brute, kPlayer, attack, Stance::accurate);
        return std::pair(outcome.attack_roll, static_cast<int>(outcome.max_hit));
    };
    EXPECT_EQ(figures(), std::pair(10000, 20));
    lower_level(world, brute, Skill::hitpoints, 10);
    EXPECT_EQ(figures(), std::pair(10000, 20));
    lower_level(world, brute, Skill::attack, 50);
    EXPECT_EQ(figures(), std::pair(5000, 20));
    lower_level(world, brute, Skill::strength, 100);
    EXPECT_EQ(figures(), std::pair(5000, 10));
    raise_level(world, brute, Skill::attack, 50);
    raise_level(world, brute, Skill::strength, 100);
    EXPECT_EQ(figures(), std::pair(10000, 20));
}

TEST(KeptAnswers, TheWeaponIsTheOneThatIsWornAlsoBeforeTheSumsAreMade) {
    World world = play("start 121 127 0\nwear Shortbow\ngive \"Iron sword\"").world();
    const ItemId sword = world.part<Inventory>(kPlayer).slots[0].item;
    const i16 before = world.part<Equipment>(kPlayer).strength.melee;
    {
        Switches switches(world, kPlayer);
        ASSERT_EQ(equip(switches, sword), Refusal::none);
        EXPECT_EQ(weapon_of(world, kPlayer)->id, sword);
        EXPECT_EQ(weapon_type_of(world, kPlayer).range, 1);
    }
    EXPECT_GT(world.part<Equipment>(kPlayer).strength.melee, before);
}

TEST(KeptAnswers, ACopySharesNothingThatChanges) {
    auto first = std::make_unique<World>(play("start 121 127 0\ngive Shark").world());
    const CollisionPatch block{{123, 127, 0}, 1, 1, kLocFills};
    ASSERT_TRUE(add_collision(*first, block));
    const u64 hash = hash_of(*first);
    const World made = *first;
    World assigned(small_pack(), {});
    assigned = *first;
    remove_collision(*first, block);
    first->move_player(kPlayer, {122, 127, 0});
    first->edit<Inventory>(kPlayer) = {};
    first.reset();
    for (const World* copy : {&made, &std::as_const(assigned)}) {
        EXPECT_EQ(hash_of(*copy), hash);
        EXPECT_TRUE(copy->map().has_any(123, 127, 0, kLocFills));
    }
}

}  // namespace
}  // namespace rc::test
