#pragma once

#include <algorithm>
#include <array>
#include <cassert>

#include "libs/base/bytes.hpp"

namespace rc {

/// A list of at most `Capacity` plain values, stored in place and free of pointers.
template <class T, size_t Capacity>
class SmallList {
    static_assert(Capacity <= 255);

public:
    size_t size() const { return size_; }
    static constexpr size_t max_size() { return Capacity; }
    bool empty() const { return size_ == 0; }
    bool full() const { return size_ == Capacity; }

    const T* begin() const { return items_.data(); }
    const T* end() const { return items_.data() + size_; }
    const T& front() const { return items_[0]; }
    const T& back() const { return items_[size_ - 1u]; }
    const T& operator[](size_t index) const { return items_[index]; }
    T& operator[](size_t index) { return items_[index]; }

    void clear() { size_ = 0; }
    /// New entries have unspecified values.
    void resize(size_t size) {
        assert(size <= Capacity);
        size_ = static_cast<u8>(size);
    }
    void push_back(const T& item) {
        assert(!full());
        items_[size_++] = item;
    }
    void pop_front() {
        assert(!empty());
        std::copy(begin() + 1, end(), items_.begin());
        --size_;
    }

    bool operator==(const SmallList& other) const { return std::equal(begin(), end(), other.begin(), other.end()); }

private:
    std::array<T, Capacity> items_{};
    u8 size_ = 0;
};

}  // namespace rc
