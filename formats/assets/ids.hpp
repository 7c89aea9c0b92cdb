#pragma once

#include "libs/base/id.hpp"

namespace rc {

using LocId = Id<struct Loc>;
using NpcId = Id<struct Npc>;
using ItemId = Id<struct Item>;
using UnderlayId = Id<struct Underlay>;
using OverlayId = Id<struct Overlay>;
using SeqId = Id<struct Seq>;
using KitId = Id<struct Kit>;
using VarbitId = Id<struct Varbit>;
using VarpId = Id<struct Varp>;
using MapElementId = Id<struct MapElement>;
using ModelId = Id<struct Model>;
using SkeletonId = Id<struct Skeleton>;
using SpriteId = Id<struct Sprite>;
using TextureId = Id<struct Texture>;  // NOLINT(bugprone-forward-declaration-namespace): tinygltf has one too.
using FontId = Id<struct Font>;
using SoundId = Id<struct Sound>;
/// These three are a group times 65,536, plus a file.
using FrameId = Id<struct Frame>;
using CurvesId = Id<struct Curves>;
using ComponentId = Id<struct Component>;

}  // namespace rc
