#pragma once

#include <type_traits>
#include <utility>

namespace rc {

template <class Signature>
class FunctionRef;

/// A parameter that takes anything callable, as C++26's std::function_ref does. It owns nothing, so it must not be kept
/// after the call. A std::function would cost the compiler some twenty instantiations for each lambda.
template <class Result, class... Args>
class FunctionRef<Result(Args...)> {
public:
    template <class Callable>
    requires(!std::is_same_v<Callable, FunctionRef> && std::is_object_v<Callable>)
        FunctionRef(const Callable& callable)  // NOLINT(*-explicit-*): a lambda is passed as it is.
        : target_{.object = &callable}, call_(&call_object<Callable>) {}

    FunctionRef(Result (*function)(Args...))  // NOLINT(*-explicit-*): so is a function.
        : target_{.function = function}, call_(&call_function) {}

    Result operator()(Args... args) const { return call_(target_, std::forward<Args>(args)...); }

private:
    /// A pointer to a function does not convert to `void*`.
    union Target {
        const void* object;
        Result (*function)(Args...);
    };

    template <class Callable>
    static Result call_object(Target target, Args... args) {
        return static_cast<Result>((*static_cast<const Callable*>(target.object))(std::forward<Args>(args)...));
    }

    static Result call_function(Target target, Args... args) { return target.function(std::forward<Args>(args)...); }

    Target target_;
    Result (*call_)(Target, Args...);
};

}  // namespace rc
