#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace diptych {

/// One kind of repair, guess or omission, with how often it happened and where first.
struct Note {
    std::string what;
    std::string file;
    std::size_t line = 0;  ///< 0 if it concerns the whole file.
    std::size_t count = 1;
    bool isGuess = false;  ///< A usual reading of an unclear file, or a harmless omission; not a fault.

    /// As `model.obj:6: what (3 times)`.
    [[nodiscard]] std::string text() const;
};

/// What was done to a file on its way in.
class Report {
public:
    /// Counts `note` with an earlier one that says the same.
    void add(Note note);

    [[nodiscard]] const std::vector<Note>& notes() const { return notes_; }

private:
    std::vector<Note> notes_;
};

}  // namespace diptych
