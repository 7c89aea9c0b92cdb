// The C interface: it checks pointers, and turns exceptions into results.

#include "sim/agents/env/rc_env.h"

#include <cstring>
#include <variant>

#include "cmds/env/tasks.hpp"
#include "libs/files/output.hpp"
#include "sim/agents/env/batch.hpp"
#include "sim/agents/env/picture.hpp"
#include "sim/agents/player/player_batch.hpp"
#include "sim/world/snapshot.hpp"

struct RcEnv {
    std::variant<rc::Batch, rc::PlayerBatch> batch;
    RcEnvShape shape;
    std::string description;

    explicit RcEnv(const std::shared_ptr<const rc::Task>& task)
        : batch(std::in_place_type<rc::Batch>, task),
          shape{static_cast<size_t>(task->options.worlds),
                task->observer.features().size(),
                task->heads.sizes().size(),
                task->heads.sizes().data(),
                task->heads.choice_count(),
                rc::Terms::kCount,
                1},
          description(task->describe()) {}

    explicit RcEnv(const std::shared_ptr<const rc::PlayerTask>& task)
        : batch(std::in_place_type<rc::PlayerBatch>, task),
          shape{static_cast<size_t>(task->options.shared.worlds),
                task->observer.features().size(),
                task->controls.sizes.size(),
                task->controls.sizes.data(),
                task->controls.choice_count,
                task->term_count(),
                task->agents.size()},
          description(task->describe()) {}
};

namespace {

std::string& last_error() {
    thread_local std::string message;
    return message;
}

template <class Work>
int guarded(Work&& work) noexcept {
    try {
        work();
        return 0;
    } catch (const std::bad_alloc&) {
        last_error() = "out of memory";
    } catch (const std::exception& error) {
        last_error() = error.what();
    }
    return -1;
}

template <class T>
T* given(T* pointer, const char* name) {
    if (pointer == nullptr) rc::fail("`{}` is null", name);
    return pointer;
}

const RcEnvBuffers& checked(const RcEnvBuffers* buffers) {
    if (given(buffers, "buffers")->size != sizeof(RcEnvBuffers))
        rc::fail("`buffers->size` is {}, but this library knows only the size {}", buffers->size, sizeof(RcEnvBuffers));
    given(buffers->observations, "buffers->observations");
    return *buffers;
}

/// Calls `work(batch)`, whichever interface that has.
template <class Env, class Work>
int with_batch(Env* env, Work&& work) noexcept {
    return guarded([&] { std::visit(work, given(env, "env")->batch); });
}

rc::PlayerBatch& player_batch(RcEnv* env, std::string_view wish) {
    auto* batch = std::get_if<rc::PlayerBatch>(&given(env, "env")->batch);
    if (batch == nullptr) rc::fail(R"({} needs "interface": "player")", wish);
    return *batch;
}

}  // namespace

RcEnv* rc_env_open(const char* options) {
    std::unique_ptr<RcEnv> env;
    guarded([&] {
        env = rc::PlayerOptions::are_in(given(options, "options"))
                  ? std::make_unique<RcEnv>(rc::load_task(rc::PlayerOptions::parse(options)))
                  : std::make_unique<RcEnv>(rc::load_task(rc::EnvOptions::parse(options)));
    });
    return env.release();
}

void rc_env_close(RcEnv* env) {
    delete env;
}

const char* rc_env_error() {
    return last_error().c_str();
}

const RcEnvShape* rc_env_shape(const RcEnv* env) {
    return guarded([&] { given(env, "env"); }) == 0 ? &env->shape : nullptr;
}

const char* rc_env_describe(const RcEnv* env) {
    return rc_env_shape(env) != nullptr ? env->description.c_str() : nullptr;
}

int rc_env_reset(RcEnv* env, const uint8_t* which, const uint64_t* seeds, const RcEnvBuffers* buffers) {
    return with_batch(env, [&](auto& batch) { batch.reset(which, seeds, checked(buffers)); });
}

int rc_env_step(RcEnv* env, const int64_t* actions, const RcEnvBuffers* buffers) {
    return with_batch(env, [&](auto& batch) { batch.step(given(actions, "actions"), checked(buffers)); });
}

int64_t rc_env_snapshot(const RcEnv* env, size_t world, void* bytes, size_t room) {
    int64_t size = -1;
    with_batch(env, [&](const auto& batch) {
        const rc::Bytes saved = batch.episode(world).snapshot(batch.task());
        if (saved.size() <= room) std::memcpy(given(bytes, "bytes"), saved.data(), saved.size());
        size = std::ssize(saved);
    });
    return size;
}

int rc_env_restore(RcEnv* env, size_t world, const void* bytes, size_t size, const RcEnvBuffers* buffers) {
    return with_batch(env, [&](auto& batch) {
        batch.restore(world, {static_cast<const rc::u8*>(given(bytes, "bytes")), size}, checked(buffers));
    });
}

int rc_env_copy(RcEnv* env, size_t from, size_t to, const RcEnvBuffers* buffers) {
    return with_batch(env, [&](auto& batch) { batch.copy(from, to, checked(buffers)); });
}

int rc_env_hash(const RcEnv* env, size_t world, uint64_t* hash) {
    return with_batch(env,
                      [&](const auto& batch) { *given(hash, "hash") = rc::hash_of(batch.episode(world).world()); });
}

int rc_env_save_episode(const RcEnv* env, size_t world, int previous, const char* path) {
    return with_batch(env, [&](const auto& batch) {
        const std::string text = batch.episode_file(world, previous != 0);
        rc::write_file(given(path, "path"), rc::bytes_of(text));
    });
}

int rc_env_draw(const RcEnv* env, size_t world, size_t side, uint8_t* pixels) {
    constexpr size_t kMostSide = 4096;
    return with_batch(env, [&](const auto& batch) {
        if (side < 1 || side > kMostSide) rc::fail("`side` has to be from 1 to {}, not {}", kMostSide, side);
        rc::draw_from_above(batch.episode(world).world(), static_cast<int>(side), given(pixels, "pixels"));
    });
}

int rc_env_set_start(RcEnv* env, const uint8_t* which, const char* options) {
    return guarded([&] {
        player_batch(env, fmt::format("a start with {}", given(options, "options"))).set_start(which, options);
    });
}

int64_t rc_env_advise(RcEnv* env, int64_t* actions) {
    int64_t lost = -1;
    guarded([&] { lost = player_batch(env, "advice").advise(given(actions, "actions")); });
    return lost;
}

int rc_env_follow(RcEnv* env, size_t world, const char* path, const RcEnvBuffers* buffers) {
    return guarded([&] { player_batch(env, "following a file").follow(world, given(path, "path"), checked(buffers)); });
}
