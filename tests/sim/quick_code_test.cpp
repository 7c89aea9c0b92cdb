// The quick copy of random scripts beside the scripts themselves.

#include "formats/rules/primitives.hpp"
#include "sim/tick/tick.hpp"
#include "tests/support/fights.hpp"

namespace rc::test {
namespace {

/// Each routine calls only those before it.
class RandomScripts {
public:
    explicit RandomScripts(u64 seed) : random_{seed} {
        for (int i = 0; i < 14; ++i) {
            Routine routine{.address = static_cast<i32>(code().size())};
            if (random_.chance(1, 8)) add_loop();
            if (random_.chance(1, 3)) add_store();
            if (!random_.chance(1, 8)) add_expression(random_.between(1, 3));
            add(Opcode::end);
            content.routines.push_back(routine);
        }
        content.link();
    }

    Content content;

private:
    std::vector<Operation>& code() { return content.code; }
    void add(Opcode opcode, i32 operand = 0, int count = 0) {
        code().push_back({opcode, static_cast<u8>(count), operand});
    }
    Opcode any_between(Opcode first, Opcode last) {
        return static_cast<Opcode>(random_.between(static_cast<int>(first), static_cast<int>(last)));
    }
    size_t add_jump(Opcode opcode) {
        add(opcode);
        return code().size();
    }
    void land(size_t jump) { code()[jump - 1].operand = static_cast<i32>(code().size() - jump); }

    void add_store() {
        add_expression(1);
        add(random_.chance(1, 2) ? Opcode::store_local : Opcode::store_register, random_.below(3));
    }

    void add_loop() {
        const size_t top = code().size();
        add_store();
        for (const Operation one : std::vector<Operation>{{Opcode::load_local, 0, 7},
                                                          {Opcode::push, 0, 1},
                                                          {Opcode::add},
                                                          {Opcode::store_local, 0, 7},
                                                          {Opcode::load_local, 0, 7},
                                                          {Opcode::push, 0, 3},
                                                          {Opcode::at_least}})
            code().push_back(one);
        add(Opcode::jump_unless, static_cast<i32>(top - code().size() - 1));
    }

    void add_value() {
        constexpr std::array kNumbers = {0, 1, -1, 2, 7, -5, INT32_MAX, INT32_MIN};
        if (random_.chance(1, 2)) return add(Opcode::push, kNumbers[random_.next() % kNumbers.size()]);
        if (random_.chance(1, 4)) return add(any_between(Opcode::self, Opcode::player));
        add(random_.chance(1, 3) ? Opcode::load_register : Opcode::load_local, random_.below(3));
    }

    /// Either side may be `self`.
    void add_choice(int depth, bool of_actors) {
        add_expression(depth);
        const size_t to_second = add_jump(Opcode::jump_unless);
        of_actors ? add(Opcode::target) : add_expression(depth);
        const size_t to_end = add_jump(Opcode::jump);
        land(to_second);
        of_actors ? add(Opcode::self) : add_expression(depth);
        land(to_end);
    }

    void add_call(int depth) {
        random_.chance(1, 6) ? add_choice(0, true) : add(random_.chance(1, 8) ? Opcode::target : Opcode::self);
        const int arguments = random_.below(3);
        for (int i = 0; i < arguments; ++i) add_expression(depth);
        const auto last = static_cast<int>(content.routines.size()) - 1;
        add(Opcode::routine, random_.chance(1, 2) ? last : random_.between(0, last), arguments + 1);
    }

    void add_expression(int depth) {
        if (depth-- == 0) return add_value();
        const int form = random_.below(8);
        if (form < 3 && !content.routines.empty()) return add_call(depth);
        if (form == 3) return add_choice(depth, false);
        add_expression(depth);
        const size_t jump = form == 4 ? add_jump(any_between(Opcode::and_then, Opcode::or_else)) : 0;
        add_expression(random_.between(0, depth));
        if (form == 4) return land(jump);
        if (form == 5) return add(Opcode::primitive, static_cast<i32>(CorePrimitive::random), 2);
        add(any_between(Opcode::add, Opcode::at_least));
    }

    Random random_;
};

/// Its value, registers, rolls and backtrace.
std::vector<i64> outcome_of(World& world, const Content& content, i32 address, int depth) {
    world.random() = {1};
    world.bus().clear();
    const Game real = game_of(world, shared_scratch());
    Game game{world, content, real.primitives, real.dice, real.routes, real.journeys, real.players_near, {}, depth};
    Context context{game, Actor::of(PlayerId(0)), Actor::of(PlayerId(1)), {3, 4, 5}, {6, -7, 8}};
    std::vector<i64> outcome = {run_script(context, address), static_cast<i64>(world.random().state)};
    outcome.insert(outcome.end(), context.registers.begin(), context.registers.end());
    for (const Event& event : world.events()) outcome.push_back(event.amount);
    return outcome;
}

TEST(QuickCode, ItDoesWhatTheCodeDoesAlsoWhereCallsNestTooDeep) {
    World world = play("spawns off\n@0 expect idle\n").world();
    i64 inlined = 0;
    for (u64 seed = 0; seed < random_cases(); ++seed) {
        const Content content = RandomScripts(seed).content;
        Content plain = content;
        plain.quick = {};
        inlined += std::ranges::count(content.code, Opcode::routine, &Operation::opcode) -
                   std::ranges::count(content.quick.code, Opcode::routine, &Operation::opcode);
        for (const Routine& routine : content.routines) {
            ASSERT_NE(content.quick.starts[static_cast<size_t>(routine.address)], 0u) << "seed " << seed;
            for (const int depth : {0, 7, 8, 10}) {
                ASSERT_EQ(outcome_of(world, content, routine.address, depth),
                          outcome_of(world, plain, routine.address, depth))
                    << "seed " << seed << ", address " << routine.address << ", depth " << depth;
            }
        }
    }
    EXPECT_GT(inlined, static_cast<i64>(random_cases()));
}

}  // namespace
}  // namespace rc::test
