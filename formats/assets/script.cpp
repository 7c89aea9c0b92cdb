#include "formats/assets/script.hpp"

#include "formats/assets/record.hpp"

namespace rc {

using namespace wire;

namespace {

constexpr Build kFirstSwitchBuild = 140;
constexpr Build kFirstLongBuild = 237;
constexpr auto switch_tables = list(uint8, list(uint16, every(int32)));

enum Opcode {
    kPushString = 3,
    kReturn = 21,
    kPopInt = 38,
    kPopString = 39,
    kPushLong = 61,
    kPopLong = 62,
    kPushNull = 63,
    kFirstCommand = 100
};

void instruction(Io& io, Instruction& one) {
    uint16(io, one.opcode);
    const int opcode = one.opcode;
    if (opcode == kPushString) return value_as(io, ValueType::text, one.operand);
    if (opcode == kPushLong) return value_as(io, ValueType::int64, one.operand);
    if (!takes_byte(opcode)) return value_as(io, ValueType::int32, one.operand);
    if (!std::holds_alternative<i64>(one.operand)) fail("the operand of opcode {} is a number", opcode);
    uint8(io, std::get<i64>(one.operand));
}

void counts(Io& io, Script& script, i64& instructions) {
    int32(io, instructions);
    for (auto* of_types : {&script.locals, &script.arguments}) {
        each(uint16, uint16)(io, (*of_types)[0], (*of_types)[1]);
        io.build >= kFirstLongBuild ? uint16(io, (*of_types)[2]) : constant(0)(io, (*of_types)[2]);
    }
}

}  // namespace

bool takes_byte(i32 opcode) {
    return opcode >= kFirstCommand || opcode == kReturn || opcode == kPopInt || opcode == kPopString ||
           opcode == kPopLong || opcode == kPushNull;
}

// The order is name, instructions, counts, switch tables and their size; so it is read from the end.
void transfer(Io& io, Script& script) {
    i64 count = std::ssize(script.instructions);
    if (io.reading()) {
        ByteReader part({});
        Io from_end{.in = &part, .build = io.build};
        if (io.build >= kFirstSwitchBuild) {
            part = io.in->take_last(io.in->take_last(2).read_u16());
            switch_tables(from_end, script.switches);
            part.expect_done();
        }
        part = io.in->take_last(io.build >= kFirstLongBuild ? 16 : 12);
        counts(from_end, script, count);
    }
    text(io, script.name);
    size_to(io, count, script.instructions);
    every(instruction)(io, script.instructions);
    if (io.reading()) return;
    counts(io, script, count);
    if (io.build < kFirstSwitchBuild) return size_to(io, 0, script.switches);
    const size_t start = io.out->size();
    switch_tables(io, script.switches);
    io.out->write_u16(static_cast<i64>(io.out->size() - start));
}

void to_json(JsonWriter& out, const Instruction& instruction) {
    out.list([&] {
        out.value(instruction.opcode);
        out.value(instruction.operand);
    });
}

void from_json(JsonView view, Instruction& instruction) {
    if (view.size() != 2) view.reject("expected [opcode, operand]");
    instruction = {view[0].as<i32>(), view[1].as<Value>()};
}

template Codec make_codec<Script>();

}  // namespace rc
