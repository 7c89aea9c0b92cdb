#include "view/play/sentences.hpp"

#include <algorithm>

#include "sim/replay/event_text.hpp"

namespace rc::view {

std::string_view sentence_for(Refusal reason) {
    switch (reason) {
        case Refusal::none: return "";
        case Refusal::too_many_actions: return "That is too much for one tick.";
        case Refusal::outside_map: return "That is outside the map.";
        case Refusal::other_level: return "That is on another level.";
        case Refusal::no_such_npc:
        case Refusal::no_such_player: return "Nobody like that is here.";
        case Refusal::unreachable: return "You can't reach that.";
        case Refusal::subsystem_off: return "That is switched off in this world.";
        case Refusal::dead: return "You are dead.";
        case Refusal::stunned: return "You are stunned.";
        case Refusal::frozen: return "You are frozen, and can't move.";
        case Refusal::busy: return "You are busy.";
        case Refusal::no_such_choice: return "That is not one of the choices.";
        case Refusal::no_such_item: return "That item is not there.";
        case Refusal::wrong_target: return "You can't do that to this target.";
        case Refusal::no_stats: return "This pack has no combat figures for that NPC.";
        case Refusal::single_combat: return "One of you is in another fight.";
        case Refusal::level_too_low: return "Your level is too low for that.";
        case Refusal::wrong_weapon: return "You need another weapon for that.";
        case Refusal::no_ammunition: return "You have no ammunition that fits.";
        case Refusal::no_runes: return "You don't have the runes for that spell.";
        case Refusal::no_energy: return "You don't have enough energy.";
        case Refusal::no_prayer_points: return "You have no prayer points left.";
        case Refusal::prayer_blocked: return "You can't use that prayer now.";
        case Refusal::not_wearable: return "You can't wear that.";
        case Refusal::not_consumable: return "You can't eat or drink that.";
        case Refusal::not_allowed: return "You are not allowed to do that.";
        case Refusal::too_soon: return "It is too soon to do that again.";
        case Refusal::inventory_full: return "Your inventory is full.";
        case Refusal::ground_full: return "There is no room on the ground.";
        case Refusal::bank_full: return "Your bank is full.";
        case Refusal::not_at_bank: return "You need to be at a bank.";
        case Refusal::not_in_shop: return "You need to be in a shop.";
        case Refusal::out_of_stock: return "The shop has run out of that.";
        case Refusal::cannot_afford: return "You can't afford that.";
        case Refusal::not_wanted: return "This shop does not buy that.";
        case Refusal::shops_full: return "The shop has no room for that.";
        case Refusal::not_talking: return "You are not talking to anyone.";
        case Refusal::must_choose: return "Choose an answer first.";
        case Refusal::task_unfinished: return "Finish your task first.";
        case Refusal::no_such_loc: return "Nothing like that is here.";
        case Refusal::nothing_happens: return "Nothing happens: this pack has no rule for that.";
        case Refusal::no_tool: return "You don't have the tool for that.";
        case Refusal::no_facility: return "You can't make that here.";
        case Refusal::tile_taken: return "Something is in the way here.";
        case Refusal::no_charges: return "It has no charges left.";
        case Refusal::level_difference: return "Your combat levels are too far apart.";
    }
    return "";
}

std::string sentence_for(const World& world, const Event& event) {
    switch (event.type) {
        case EventType::refused: return std::string(sentence_for(event.reason));
        case EventType::message: return named_in(world, event);
        case EventType::level_up: return fmt::format("Your {} level is now {}.", named_in(world, event), event.amount);
        case EventType::won: return "You have won.";
        case EventType::lost: return "You have lost.";
        case EventType::overflow: {
            if (event.is_script_fault()) return "A script was stopped. The Events panel says where.";
            std::string room(name_of(static_cast<Overflow>(event.id)));
            std::ranges::replace(room, '_', ' ');
            return fmt::format("Something was lost, since the room for {} is full.", room);
        }
        default: return "";
    }
}

}  // namespace rc::view
