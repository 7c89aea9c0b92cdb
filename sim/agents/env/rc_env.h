/* The C interface of librc_env: a batch of worlds for reinforcement learning. docs/environment.md is its manual.
 *
 * Later releases only add to this file, and only at the end of a struct. A call that fails changes no world, and gives
 * null or -1; rc_env_error() then has the cause. An environment is for one calling thread at a time. */
#ifndef RC_ENV_H
#define RC_ENV_H

/* NOLINTBEGIN(modernize-*, readability-identifier-naming): this is C. */
#include <stddef.h>
#include <stdint.h>

#define RC_ENV_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

typedef struct RcEnv RcEnv;

/* How many worlds there are, and how many of each of the rest an agent has. */
typedef struct RcEnvShape {
    size_t worlds;
    size_t features;
    size_t heads;
    /* The number of each head's choices, and their sum. */
    const int64_t* head_sizes;
    size_t choices;
    size_t terms;
    /* Of each world. It is 1 unless the option "players" has more. */
    size_t agents;
} RcEnvShape;

/* An episode that has ended. */
typedef struct RcEnvEpisode {
    uint64_t seed;
    double reward;
    int32_t ticks;
    int32_t wave;
    /* 1 if it was won, -1 if it was lost, and 0 if it was cut short. */
    int32_t outcome;
    int32_t kills;
} RcEnvEpisode;

/* The caller's memory. Each has worlds * agents rows: the first world's agents, then the next one's. All but
 * `observations` may be null. */
typedef struct RcEnvBuffers {
    /* sizeof(RcEnvBuffers) */
    size_t size;
    /* rows * features */
    float* observations;
    /* rows * choices: 1 for a choice that can be made, head after head. */
    uint8_t* masks;
    /* Only a step writes those that follow. */
    float* rewards;
    uint8_t* terminated;
    uint8_t* truncated;
    /* rows * terms: what a reward is the weighted sum of. */
    float* terms;
    /* These two are written only for a world whose episode ends in the step. */
    float* final_observations;
    RcEnvEpisode* episodes;
} RcEnvBuffers;

/* Takes the options as JSON. */
RC_ENV_API RcEnv* rc_env_open(const char* options);
RC_ENV_API void rc_env_close(RcEnv* env);

/* Of the calling thread's last call that failed, in UTF-8. */
RC_ENV_API const char* rc_env_error(void);

/* These two last as long as the environment. The second is JSON, with the names of all features, choices and terms. */
RC_ENV_API const RcEnvShape* rc_env_shape(const RcEnv* env);
RC_ENV_API const char* rc_env_describe(const RcEnv* env);

/* Begins new episodes, which has to come first for all worlds. `which` has a byte for each world, or is null for all.
 * `seeds` has a seed for each world, or is null for the next of each world's own. */
RC_ENV_API int rc_env_reset(RcEnv* env, const uint8_t* which, const uint64_t* seeds, const RcEnvBuffers* buffers);

/* One tick of every world. `actions` has rows * heads choices. */
RC_ENV_API int rc_env_step(RcEnv* env, const int64_t* actions, const RcEnvBuffers* buffers);

/* Gives the size of a world's snapshot, and writes it if there is room. */
RC_ENV_API int64_t rc_env_snapshot(const RcEnv* env, size_t world, void* bytes, size_t room);

/* Both write the observation and the mask of the world that they change. A copy is far quicker than a snapshot. */
RC_ENV_API int rc_env_restore(RcEnv* env, size_t world, const void* bytes, size_t size, const RcEnvBuffers* buffers);
RC_ENV_API int rc_env_copy(RcEnv* env, size_t from, size_t to, const RcEnvBuffers* buffers);

/* The hash that `expect hash` checks in an action file. */
RC_ENV_API int rc_env_hash(const RcEnv* env, size_t world, uint64_t* hash);

/* Writes an episode as an action file: the present one, or with `previous` the one before. It needs "record". */
RC_ENV_API int rc_env_save_episode(const RcEnv* env, size_t world, int previous, const char* path);

/* Draws a world from above: `side` rows of `side` pixels, each three bytes of red, green and blue. */
RC_ENV_API int rc_env_draw(const RcEnv* env, size_t world, size_t side, uint8_t* pixels);

/* The rest is for the player interface. */

/* Says how the next episodes of some worlds begin, or of all if `which` is null. `options` is JSON with any of "wave",
 * "loadout", "levels", "levels_now" and "supplies". Those that it lacks go back to the environment's own. */
RC_ENV_API int rc_env_set_start(RcEnv* env, const uint8_t* which, const char* options);

/* Writes the rows * heads choices that the expert would make now. Gives how many of its actions they leave out. */
RC_ENV_API int64_t rc_env_advise(RcEnv* env, int64_t* actions);

/* Begins an episode that an action file plays. Steps then ignore that world's choices, and the file is its expert. */
RC_ENV_API int rc_env_follow(RcEnv* env, size_t world, const char* path, const RcEnvBuffers* buffers);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*, readability-identifier-naming) */

#endif
