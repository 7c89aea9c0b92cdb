#include "cmds/export/batch.hpp"
#include "cmds/export/commands.hpp"
#include "formats/interchange/png.hpp"
#include "formats/scene/pictures.hpp"

namespace rc::exports {

void declare_textures(Command program) {
    Command command = program.subcommand("textures", "Write each texture as <id>.png");
    auto& options = command.keep<BatchOptions>();
    auto& brightness = command.keep<double>() = kUsualBrightness;
    options.declare(command);
    declare_brightness(command, brightness);
    command.examples({"rc-export textures -o textures", "rc-export textures --id 1 --brightness 1 -o as-stored"});
    command.on_run([&] {
        const auto source = options.cache.open();
        const Library library(*source);
        const Palette palette(brightness);
        return options.write_each(library, Kind::texture, [&](i32 id, const OutputFolder& folder) {
            const auto image = texture_image(library, palette, TextureId(id));
            if (image) folder.write(fmt::format("{}.png", id), encode_png(*image));
            return image.has_value();
        });
    });
}

}  // namespace rc::exports
