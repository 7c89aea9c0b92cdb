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
        : callable_(&callable), call_(&call<Callable>) {}

    Result operator()(Args... args) const { return call_(callable_, std::forward<Args>(args)...); }

private:
    template <class Callable>
    static Result call(const void* callable, Args... args) {
        return static_cast<Result>((*static_cast<const Callable*>(callable))(std::forward<Args>(args)...));
    }

    const void* callable_;
    Result (*call_)(const void*, Args...);
};

}  // namespace rc
