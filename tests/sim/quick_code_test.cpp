// The quick copy of random scripts beside the scripts themselves.

#include "formats/rules/primitives.hpp"
#include "sim/script/frames.hpp"
#include "sim/tick/tick.hpp"
#include "tests/support/fights.hpp"

namespace rc::test {
namespace {

/// Each routine calls only those before it.
class RandomScripts {
public:
    /// Damage turns so many instructions into any others.
    RandomScripts(u64 seed, int damage) : random_{seed} {
        for (int i = 0; i < 14; ++i) {
            Routine routine{.address = static_cast<i32>(code().size())};
            // A runaway script may be stopped at another call, so damaged ones have no loops.
            if (random_.chance(1, 8) && damage == 0) add_loop();
            if (random_.chance(1, 3)) add_store();
            if (random_.chance(1, 6)) add_pause();
            if (!random_.chance(1, 8)) add_expression(random_.between(1, 4));
            add(Opcode::end);
            content.routines.push_back(routine);
        }
        for (; damage > 0; --damage)
            spoil(code()[static_cast<size_t>(random_.between(1, static_cast<int>(code().size()) - 2))]);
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

    void spoil(Operation& operation) {
        if (operation.opcode == Opcode::end || operation.opcode == Opcode::schedule) return;
        operation = {any_between(Opcode::push, Opcode::choose), static_cast<u8>(random_.below(3)), random_.below(4)};
    }

    void add_pause() {
        add_value();
        const int form = random_.below(3);
        if (form == 0) return add(Opcode::wait);
        if (form == 1) {
            if (!content.routines.empty()) add_call(0), add(Opcode::pop);
            return add(Opcode::pop);
        }
        add(Opcode::push, -1);
        const size_t over = add_jump(Opcode::schedule);
        add_store();
        add_expression(1);
        add(Opcode::primitive, static_cast<i32>(CorePrimitive::abs), 1);
        add(Opcode::end);
        land(over);
    }

    /// A `choose` or a `select` among values.
    void add_ways(int depth) {
        const bool draws = random_.chance(1, 2);
        const int count = random_.between(1, 3);
        for (int i = 0; i < (draws ? count : 1); ++i) add_expression(depth);
        add(draws ? Opcode::choose : Opcode::select, 0, count);
        std::vector<size_t> ways(static_cast<size_t>(count + (draws ? 1 : 0)));
        for (size_t& way : ways) way = add_jump(Opcode::jump);
        for (size_t& way : ways) {
            land(way);
            add_value();
            way = add_jump(Opcode::jump);
        }
        for (const size_t way : ways) land(way);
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
        const int form = random_.below(14);
        if (form < 3 && !content.routines.empty()) return add_call(depth);
        if (form == 3) return add_choice(depth, false);
        if (form == 4) return add_ways(0);
        add_expression(depth);
        if (form == 5) return add(any_between(Opcode::negate, Opcode::logical_not));
        if (form == 6) return add(Opcode::push), add(any_between(Opcode::equal, Opcode::unequal));
        const bool is_logical = form == 7 || form == 8;
        const size_t jump = is_logical ? add_jump(any_between(Opcode::and_then, Opcode::or_else)) : 0;
        add_expression(random_.between(0, depth));
        if (is_logical) return land(jump);
        if (form == 9) return add(Opcode::primitive, random_.between(0, static_cast<i32>(CorePrimitive::max)), 2);
        add(form == 10 ? any_between(Opcode::bit_and, Opcode::shift_right)
                       : any_between(Opcode::add, Opcode::at_least));
    }

    Random random_;
};

/// Its value, registers, rolls and backtrace, and what it leaves for the next ticks and does in them.
std::vector<i64> outcome_of(World world, const Content& content, i32 address, int depth) {
    const Game real = game_of(world, shared_scratch());
    Game game{world, content, real.primitives, real.dice, real.routes, real.journeys, real.players_near, {}, depth};
    Context context{game, Actor::of(PlayerId(0)), Actor::of(PlayerId(1)), {3, 4, 5}, {6, -7, 8}};
    std::vector<i64> outcome = {run_script(context, address)};
    outcome.insert(outcome.end(), context.registers.begin(), context.registers.end());
    game.depth = 0;
    for (int round = 0; round < 3; ++round) {
        for (const ScriptFrame& frame : world.all<ScriptFrame>()) {
            outcome.insert(outcome.end(), {frame.due, frame.effects.address, frame.self.value});
            outcome.insert(outcome.end(), frame.locals.begin(), frame.locals.end());
        }
        world.set_ticks(world.ticks() + 8);
        resume_due_scripts(game);
    }
    outcome.push_back(static_cast<i64>(world.random().state));
    for (const Event& event : world.events()) outcome.push_back(event.amount);
    return outcome;
}

void expect_alike(const Content& content) {
    static const World kWorld = play("spawns off\n@0 expect idle\n").world();
    Content plain = content;
    plain.quick = {};
    for (const Routine& routine : content.routines) {
        for (const int depth : {0, 7, 8, 10}) {
            ASSERT_EQ(outcome_of(kWorld, content, routine.address, depth),
                      outcome_of(kWorld, plain, routine.address, depth))
                << "address " << routine.address << ", depth " << depth;
        }
    }
}

TEST(QuickCode, ItDoesWhatTheCodeDoesAlsoWhereCallsNestTooDeep) {
    i64 inlined = 0;
    i64 missing = 0;
    for (u64 seed = 0; seed < random_cases(); ++seed) {
        const Content content = RandomScripts(seed, 0).content;
        inlined += std::ranges::count(content.code, Opcode::routine, &Operation::opcode) -
                   std::ranges::count(content.quick.steps, QuickStep::Verb::routine, &QuickStep::verb);
        for (const Routine& routine : content.routines)
            missing += content.quick.starts[static_cast<size_t>(routine.address)] == 0 ? 1 : 0;
        ASSERT_NO_FATAL_FAILURE(expect_alike(content)) << "seed " << seed;
    }
    EXPECT_GT(inlined, static_cast<i64>(random_cases()));
    EXPECT_EQ(missing, 0);
}

TEST(QuickCode, ItDoesWhatDamagedCodeDoes) {
    for (u64 seed = 0; seed < random_cases(); ++seed)
        ASSERT_NO_FATAL_FAILURE(expect_alike(RandomScripts(seed, 12).content)) << "seed " << seed;
}

}  // namespace
}  // namespace rc::test
