#pragma once

#include <mutex>

#include "formats/scene/pictures.hpp"

namespace rc {

/// The colour table, and textures as images, for one brightness. It is thread safe.
class Materials {
public:
    explicit Materials(const Library& library, double brightness = kUsualBrightness)
        : library_(library), palette_(brightness) {}

    const Library& library() const { return library_; }
    const Palette& palette() const { return palette_; }

    /// Null for the id "none", and for a gap.
    const Image* texture(TextureId id) const {
        if (!id) return nullptr;
        const std::scoped_lock lock(mutex_);
        const auto [entry, is_new] = textures_.try_emplace(id.value);
        if (is_new) entry->second = texture_image(library_, palette_, id);
        return entry->second ? &*entry->second : nullptr;
    }

private:
    const Library& library_;
    Palette palette_;
    mutable std::mutex mutex_;
    mutable std::map<i32, std::optional<Image>> textures_;
};

}  // namespace rc
