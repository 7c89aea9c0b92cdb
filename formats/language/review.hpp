#pragma once

// How rc-validate compiles a user's files: it goes on after an error, and refuses more than an export does.

#include <functional>
#include <string>
#include <vector>

#include "libs/base/function_ref.hpp"

namespace rc {

class Pack;

/// Ends the work on a row whose errors are in the Review already. It is no Error, so that nothing adds them again.
struct AlreadyReported {};

class Review {
public:
    struct Fault {
        std::string file;
        /// It starts with a JSON path, if it has a place.
        std::string cause;

        bool operator==(const Fault&) const = default;
    };

    /// Art and tiles are looked up in `pack`. With null they are not checked.
    explicit Review(const Pack* pack) : pack_(pack) {}

    const Pack* pack() const { return pack_; }
    const std::vector<Fault>& faults() const { return faults_; }

    /// Runs `work` with that file in hand. No name is for our own content, which is not under review.
    void in_file(std::string file, FunctionRef<void()> work);
    bool is_active() const { return !file_.empty(); }

    /// Keeps an Error of `work` as a fault of the file in hand, and then gives false.
    bool attempt(FunctionRef<void()> work);
    /// For a check that needs all rows. What it refers to has to last until `run_deferred`.
    void defer(std::function<void()> check) { deferred_.emplace_back(file_, std::move(check)); }
    void run_deferred();

private:
    const Pack* pack_;
    std::string file_;
    std::vector<Fault> faults_;
    std::vector<std::pair<std::string, std::function<void()>>> deferred_;
};

}  // namespace rc
