#include "cmds/export/batch.hpp"
#include "cmds/export/commands.hpp"
#include "formats/interchange/png.hpp"
#include "formats/scene/pictures.hpp"

namespace rc::exports {

void declare_sprites(Command program) {
    Command command = program.subcommand("sprites", "Write each frame of each sprite as <id>_<frame>.png");
    auto& options = command.keep<BatchOptions>();
    options.declare(command);
    command.examples({"rc-export sprites -o sprites", "rc-export sprites --id compass -o sprites"});
    command.on_run([&] {
        const auto source = options.cache.open();
        const Library library(*source);
        return options.write_each(library, Kind::sprite, [&](i32 id, const OutputFolder& folder) {
            const auto sprite = library.take(SpriteId(id));
            if (!sprite || !canvas_fits(library, SpriteId(id), *sprite)) return false;
            for (size_t i = 0; i < sprite->frames.size(); ++i)
                folder.write(fmt::format("{}_{}.png", id, i), encode_png(canvas_image(*sprite, i)));
            return true;
        });
    });
}

}  // namespace rc::exports
