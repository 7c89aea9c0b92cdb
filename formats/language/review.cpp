#include "formats/language/review.hpp"

#include <utility>

#include "libs/base/error.hpp"

namespace rc {

void Review::in_file(std::string file, FunctionRef<void()> work) {
    std::swap(file_, file);
    try {
        work();
    } catch (...) {
        file_ = file;
        throw;
    }
    file_ = file;
}

bool Review::attempt(FunctionRef<void()> work) {
    try {
        work();
        return true;
    } catch (const Error& error) {
        faults_.push_back({file_, error.what()});
    } catch (const AlreadyReported&) {
        return false;
    }
    return false;
}

void Review::run_deferred() {
    for (const auto& deferred : std::exchange(deferred_, {}))
        in_file(deferred.first, [&] { attempt(deferred.second); });
}

}  // namespace rc
