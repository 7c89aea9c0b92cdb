#pragma once

#include <set>

#include "formats/language/module.hpp"
#include "libs/base/function_ref.hpp"
#include "libs/json/view.hpp"

namespace rc {

/// What any content's script can have an `on` for.
inline constexpr std::array<std::string_view, 3> kContentEvents = {"talk", "option", "use"};

/// A JSON file of content, and its script.
struct ContentFile {
    JsonView root;
    /// For messages.
    std::string name;
    std::shared_ptr<const rcs::Program> program;
};

/// Compiles the tables and scripts of reference files, each over what is there before. Errors give the JSON path, or
/// the line of a script file.
class ContentCompiler {
public:
    explicit ContentCompiler(Content base = {}) : catalogue_(std::move(base)) {}

    Catalogue& catalogue() { return catalogue_; }

    /// Files that are added together can refer to each other's names.
    void add(std::span<const ContentFile> files);
    /// The tables of an encounter or a policy, whose compiler takes the rest of the script, and its errors.
    void add(rcs::Module& module);
    /// Tables that an importer has made. Their lines are typed.
    void add_tables(JsonView root);

    /// One entry of "items" or "npcs", for callers that go on after a bad one.
    void add_item(JsonView entry, bool may_be_new);
    void add_npc(JsonView entry, bool may_be_new);

    /// A file's "pins" alone, which `add` reads too.
    void add_pins(JsonView root);

    /// Why rows of files that are marked "optional", or tables whose "needs" are not met, were left out.
    const std::vector<Review::Fault>& left_out() const { return left_out_; }

    Content finish() { return catalogue_.finish(); }

private:
    /// `run` gets each step in turn, to carry it out on all files.
    using Step = void (ContentCompiler::*)(JsonView);
    void in_steps(FunctionRef<void(Step)> run);

    void declare(JsonView root);
    void declare_things(JsonView root);
    void declare_subsystems(JsonView root);
    void read(JsonView root);
    void read_subsystems(JsonView root);
    void read_item_rule(JsonView rule, std::span<const ItemId> items);
    void apply_item_rules();
    void read_consumable(JsonView entry);
    void tag_npcs_of(JsonView rule);
    void read_item_spawns(JsonView root);
    std::vector<ItemId> items_meant(JsonView entry, bool may_be_new);
    std::vector<ItemId> items_named(const std::string& name);
    std::vector<NpcId> npcs_meant(JsonView entry, bool may_be_new);

    Catalogue catalogue_;
    /// The items that the stored rules have not been tried on.
    std::vector<ItemId> new_items_;
    /// The item and the tile of every item spawn that there has been, so that a new one needs no search.
    std::set<std::pair<ItemId, i32>> spawned_;
    std::vector<Review::Fault> left_out_;
};

}  // namespace rc
