#include "diptych/scene/report.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diptych {

std::string Note::text() const {
    return fmt::format("{}{}: {}{}", file, line > 0 ? fmt::format(":{}", line) : "", what,
                       count > 1 ? fmt::format(" ({} times)", count) : "");
}

void Report::add(Note note) {
    // Nobody reads more, and the cap keeps the search below short.
    constexpr std::size_t mostNotes = 200;
    const auto find = [&] { return std::ranges::find(notes_, note.what, &Note::what); };
    if (notes_.size() >= mostNotes && find() == notes_.end()) note.what = "further problems are not listed";
    if (const auto same = find(); same != notes_.end()) {
        same->count += note.count;
    } else {
        notes_.push_back(std::move(note));
    }
}

}  // namespace diptych
