#pragma once

// From what a command line or an action file names to a pack that a world can run on. Errors name the file.

#include "formats/pack/pack.hpp"
#include "libs/json/view.hpp"
#include "sim/replay/action_file.hpp"

namespace rc {

class ContentCompiler;
class Review;
struct Encounter;

/// What is compiled on load, over a pack.
struct PackRequest {
    /// Null for none: then it is the demo town, or with an encounter only the demo's art.
    std::shared_ptr<const Pack> pack;
    /// Reference files and folders, which come last. An encounter file among them can be asked for by its name.
    std::vector<Path> content;
    /// A built-in encounter's name, or a file. Empty for none.
    std::string encounter;
    std::optional<Path> policy;
    /// For rc-validate: it gets the faults of an encounter's or a policy's file, and loading then throws
    /// AlreadyReported.
    Review* review = nullptr;
    /// Without `policy`, whether to compile the built-in encounter's own. It is an error if there is none.
    bool wants_policy = false;
    /// Compiles more, after all the rest. It gets null if there is no encounter.
    std::function<void(ContentCompiler& compiler, const Encounter* encounter)> add_more;
};

/// Null if there is no path.
std::shared_ptr<const Pack> pack_if_given(const std::optional<Path>& path);

std::shared_ptr<const Pack> load_pack(const PackRequest& request, const Notes& notes = {});

/// With the file's encounter, whose path counts from the file's folder, or else from the present one.
std::shared_ptr<const Pack> load_pack(PackRequest request, const ActionFile& file, const Notes& notes = {});

/// The action file that only starts an encounter.
ActionFile encounter_actions(const std::string& name_or_file);

}  // namespace rc
