#include "common/sheet.hpp"

#include <stb_truetype.h>

#include "diptych/core/embedded.hpp"
#include "diptych/core/unicode.hpp"

namespace diptych {
namespace {

constexpr Rgba8 paper(24, 25, 28, 255);

void blend(Rgba8& under, const Rgba8& color, int alpha) {
    under = Rgba8((ivec3(color) * alpha + ivec3(under) * (255 - alpha) + 127) / 255, 255);
}

class Pen {
public:
    Pen() { stbtt_InitFont(&font_, reinterpret_cast<const unsigned char*>(embeddedFonts().front().bytes.data()), 0); }

    /// Writes from `start` on its baseline, smaller than `height` if it would not fit in `room`.
    void write(Image8& image, const std::string& text, ivec2 start, int height, int room, Rgba8 color) const {
        const std::u32string letters = codePoints(text);
        int units = 1;
        for (const char32_t letter : letters) units += advance(letter);
        const float scale = std::min(stbtt_ScaleForPixelHeight(&font_, static_cast<float>(height)),
                                     static_cast<float>(room) / static_cast<float>(units));
        auto x = static_cast<float>(start.x);
        for (const char32_t letter : letters) {
            ivec2 size(0);
            ivec2 offset(0);
            unsigned char* const glyph =
                stbtt_GetCodepointBitmapSubpixel(&font_, scale, scale, glm::fract(x), 0, static_cast<int>(letter),
                                                 &size.x, &size.y, &offset.x, &offset.y);
            for (int i = 0; i < size.x * size.y; ++i) {
                const ivec2 at(static_cast<int>(x) + offset.x + i % size.x, start.y - offset.y - i / size.x);
                if (at == clamp(at, ivec2(0), image.size() - 1)) blend(image.at(at.x, at.y), color, glyph[i]);
            }
            stbtt_FreeBitmap(glyph, nullptr);
            x += scale * static_cast<float>(advance(letter));
        }
    }

private:
    [[nodiscard]] int advance(char32_t letter) const {
        int width = 0;
        stbtt_GetCodepointHMetrics(&font_, static_cast<int>(letter), &width, nullptr);
        return width;
    }

    stbtt_fontinfo font_{};
};

}  // namespace

Image8 makeSheet(std::span<const SheetPanel> panels) {
    const ivec2 size = panels.front().picture.size();
    const int line = std::clamp(size.x / 26, 14, 160);
    const int gap = line / 2;
    Image8 sheet({static_cast<int>(panels.size()) * (size.x + gap) + gap, size.y + 2 * line + 3 * gap}, paper);
    const Pen pen;
    for (int left = gap; const SheetPanel& panel : panels) {
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x)
                blend(sheet.at(left + x, gap + y), panel.picture.at(x, y), panel.picture.at(x, y).a);
        }
        pen.write(sheet, panel.title, {left, size.y + 2 * gap + line}, line, size.x, {235, 236, 240, 255});
        pen.write(sheet, panel.subtitle, {left, size.y + 2 * gap}, line * 4 / 5, size.x, {160, 164, 172, 255});
        left += size.x + gap;
    }
    return sheet;
}

}  // namespace diptych
