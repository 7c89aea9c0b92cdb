#pragma once

#include "formats/language/review.hpp"
#include "formats/language/workspace.hpp"
#include "formats/rules/content_names.hpp"
#include "libs/base/function_ref.hpp"
#include "libs/json/view.hpp"

namespace rc {

/// Content while it is being compiled, with its names. Items and NPCs can be added in any order.
class Catalogue {
public:
    explicit Catalogue(Content base);
    Catalogue(const Catalogue&) = delete;
    Catalogue& operator=(const Catalogue&) = delete;

    rcs::Workspace workspace;
    /// Runs `work`, and then throws the errors of its script files together, with its own Error if it has one.
    void with_script_errors(FunctionRef<void()> work);
    /// Takes those of one file's scripts out of the workspace, or with null all.
    std::vector<rcs::Diagnostic> take_script_errors(const rcs::Module* module = nullptr);

    /// Null, except for rc-validate.
    Review* review = nullptr;
    bool is_under_review() const { return review != nullptr && review->is_active(); }
    /// Runs `work`. Under review its Error is kept, and this gives false.
    template <class Work>
    bool attempt(Work&& work) {
        if (is_under_review()) return review->attempt(std::ref(work));
        work();
        return true;
    }
    /// Attempts `read` on each row of a table.
    void each_row(JsonView root, std::string_view key, FunctionRef<void(JsonView)> read);
    /// Under review, fails unless the pack has that seq, spotanim or sound. Other nouns pass.
    void expect_art(std::string_view noun, i32 id) const;

    Content& content() { return content_; }
    /// The content's own, which are copied or made on the first call.
    Activities& activities();
    Stories& stories();
    NameTable& names(std::string_view noun) { return names_.table(noun); }

    /// Like ContentNames::resolve, but a new tag, text or item set is added.
    i32 resolve(std::string_view noun, std::string_view text);
    /// For a script that asks about a tag. Unless something else names it too, that is an error in the end.
    i32 ask_for_tag(std::string_view text, const rcs::Site& site);
    /// Whether `resolve` adds what it does not find.
    static bool is_open(std::string_view noun);
    ItemSetId item_set(std::vector<std::string> patterns);
    /// In rising order. No pattern with a * matches a note.
    std::vector<ItemId> items_matching(std::span<const std::string> patterns);

    /// With no id, or one that is taken, it gets one of our own. References into the table do not last.
    ItemId add_item(ItemId id, const std::string& name);
    NpcId add_npc(NpcId id, const std::string& name);
    /// Makes the name mean this item, if there is such an item and it has that name.
    void pin(ItemId id, std::string_view name);

    /// The id has to exist.
    ItemStats& operator[](ItemId id) { return content_.items[content_.item_places[static_cast<size_t>(id.value)] - 1]; }
    NpcStats& operator[](NpcId id) { return content_.npcs[content_.npc_places[static_cast<size_t>(id.value)] - 1]; }

    /// The place of the row with this name, which is added if there is none.
    template <class T>
    size_t row_named(std::vector<T>& table, const std::string& name) {
        NameTable& known = names(T::kNoun);
        if (const auto found = known.all(name); !found.empty()) return static_cast<size_t>(found.front());
        known.add(name, static_cast<i32>(table.size()));
        table.emplace_back().name = name;
        return table.size() - 1;
    }

    /// A name means the variable that was declared last. Declaring it again with the same scope, and with the same type
    /// or none, changes nothing unless it `is_new`. The `index` is given here.
    void declare_variable(Variable variable, bool is_new = false);
    const Variable* variable(std::string_view name);

    /// Sorts the tables, fills the item sets and links. The catalogue is of no use afterwards.
    Content finish();

private:
    /// Gives `leaves` to the items that only name what they become.
    void find_spent_items();

    Content content_;
    ContentNames names_;
    std::shared_ptr<Activities> activities_;
    std::shared_ptr<Stories> stories_;
    std::map<std::vector<std::string>, ItemSetId> item_sets_;
    std::map<std::string, i32, std::less<>> texts_;
    /// By Scope.
    std::array<i32, 3> variable_counts_{};
};

}  // namespace rc
