#include "diptych/io/wavefront/obj_tidy.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "diptych/core/error.hpp"
#include "diptych/core/limits.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/io/files/statements.hpp"

namespace diptych {
namespace {

using namespace std::string_view_literals;

constexpr std::array freeFormKeywords{"cstype"sv, "deg"sv,  "bmat"sv, "step"sv,  "curv"sv, "curv2"sv,
                                      "surf"sv,   "parm"sv, "trim"sv, "hole"sv,  "scrv"sv, "sp"sv,
                                      "end"sv,    "con"sv,  "vp"sv,   "ctech"sv, "stech"sv};
constexpr std::array harmlessKeywords{"mg"sv,     "bevel"sv,  "c_interp"sv,   "d_interp"sv, "lod"sv,
                                      "maplib"sv, "usemap"sv, "shadow_obj"sv, "trace_obj"sv};

/// tinyobjloader reads this as infinity, which marks a number that is not one.
constexpr std::string_view notANumber = "1e999";
/// More would overflow tinyobjloader's `int`.
constexpr std::size_t mostIndexDigits = 9;

/// Steps through text; past the end it sees a blank.
struct Cursor {
    std::string_view text;
    std::size_t at = 0;

    [[nodiscard]] bool done() const { return at >= text.size(); }
    bool skip(char c) {
        if (done() || text[at] != c) return false;
        ++at;
        return true;
    }
    std::size_t skipDigits() {
        const std::size_t from = at;
        while (!done() && text[at] >= '0' && text[at] <= '9') ++at;
        return at - from;
    }
    /// Returns whether a word ended here.
    bool skipBlanks() {
        const std::size_t from = at;
        while (!done() && (text[at] == ' ' || text[at] == '\t')) ++at;
        return done() || at > from;
    }
};

/// How many numbers `text` holds if they are all in the usual form, and 0 otherwise.
std::size_t countPlainNumbers(std::string_view text) {
    std::size_t count = 0;
    for (Cursor cursor{text}; !cursor.done(); ++count) {
        cursor.skip('-');
        if (cursor.skipDigits() == 0) return 0;
        if (cursor.skip('.')) cursor.skipDigits();
        if (cursor.skip('e') || cursor.skip('E')) {
            if (!cursor.skip('-')) cursor.skip('+');
            if (const std::size_t digits = cursor.skipDigits(); digits == 0 || digits > 2) return 0;
        }
        if (!cursor.skipBlanks()) return 0;
    }
    return count;
}

/// How many corners `text` holds if they are all of the form v, v/vt, v//vn or v/vt/vn, and 0 otherwise.
std::size_t countPlainCorners(std::string_view text) {
    std::size_t count = 0;
    for (Cursor cursor{text}; !cursor.done(); ++count) {
        for (int part = 0; part == 0 || (part < 3 && cursor.skip('/')); ++part) {
            const bool isNegative = cursor.skip('-');
            const std::size_t digits = cursor.skipDigits();
            if (digits > mostIndexDigits || (digits == 0 && (part == 0 || isNegative))) return 0;
        }
        if (!cursor.skipBlanks()) return 0;
    }
    return count;
}

/// The spellings of C libraries, Microsoft's `1.#IND` and `-nan(ind)` among them.
bool spellsNotANumber(std::string_view word) {
    const std::string lower = lowerCase(word.substr(word.starts_with('-') || word.starts_with('+') ? 1 : 0));
    return lower.starts_with("nan") || lower == "inf" || lower == "infinity";
}

class Tidier {
public:
    Tidier(std::string_view text, ObjBlock& block) : statements_(text), block_(block) { out_.reserve(text.size() + 1); }

    std::string run() {
        try {
            while (statements_.next()) read(statements_.keyword(), statements_.arguments());
        } catch (const Error& error) {
            block_.failure = {.what = error.what(), .line = statements_.line()};
            if (statements_.isUnfinished()) block_.failure.what += "; the file seems to be cut short";
        }
        block_.lineCount = statements_.linesRead();
        return std::move(out_);
    }

private:
    void read(std::string_view keyword, std::string_view arguments) {
        using enum ObjState::Kind;
        if (keyword == "f" || keyword == "fo") return readElement(ObjElementKind::Face, arguments);
        if (keyword == "v") return readPosition(arguments);
        if (keyword == "vn") return emit("vn ", numbers(arguments, 3, "a normal"));
        if (keyword == "vt") return emit("vt ", numbers(arguments, 1, "a texture coordinate"));
        if (keyword == "l") return readElement(ObjElementKind::Line, arguments);
        if (keyword == "p") return readElement(ObjElementKind::Points, arguments);
        if (keyword == "usemtl") return addState(Material, arguments);
        if (keyword == "mtllib") return addState(Library, arguments);
        if (keyword == "o") return addState(Object, arguments);
        if (keyword == "g") return addState(Group, arguments);
        if (keyword == "s") return addState(Smoothing, arguments);
        if (keyword == "#mrgb") return readPolypaint(arguments);
        if (keyword.starts_with('#') || std::ranges::count(harmlessKeywords, keyword) > 0) return;
        if (std::ranges::count(freeFormKeywords, keyword) > 0)
            return note("free-form curves and surfaces are not drawn");
        // A vertex that went unread would shift every index after it.
        if (keyword.size() > 1 && (keyword[0] == 'v' || keyword[0] == 'f') &&
            keyword.find_first_of("0123456789") <= 3) {
            throw Error("{} needs a blank between the keyword and its numbers", quote(keyword));
        }
        block_.report.add({.what = fmt::format("the unknown statement {} was passed over", quote(keyword)),
                           .line = statements_.line(),
                           .isGuess = seemsHarmless(keyword)});
    }

    void note(std::string what) { block_.report.add({.what = std::move(what), .line = statements_.line()}); }

    void emit(std::string_view keyword, std::string_view arguments) {
        out_.append(keyword).append(arguments).push_back('\n');
    }

    void addState(ObjState::Kind kind, std::string_view text) {
        block_.states.push_back({kind, std::string(text), block_.elements.size(), statements_.line()});
    }

    /// Returns the numbers in plain form, and leaves their count in `numberCount_`.
    std::string_view numbers(std::string_view arguments, std::size_t fewest, std::string_view what) {
        numberCount_ = countPlainNumbers(arguments);
        if (numberCount_ == 0) arguments = repairNumbers(arguments);
        if (numberCount_ < fewest) throw Error("{} needs {} numbers, but has {}", what, fewest, numberCount_);
        return arguments;
    }

    std::string_view repairNumbers(std::string_view arguments) {
        // The # of "1.#QNAN" does not start a comment.
        std::string text(arguments);
        for (std::size_t at = 0; (at = std::min(text.find("1.#", at), text.find("1,#", at))) != std::string::npos;) {
            text.replace(at, 3, "nan");
        }
        if (const std::size_t comma = text.find(','); comma < text.find('#'))
            note("commas in numbers were read as decimal marks");
        repaired_.clear();
        for (const std::string& word : numberWords(text)) {
            const std::optional<double> value = parseNumber(word);
            if (!value && !spellsNotANumber(word) && countPlainNumbers(word) == 0)
                throw Error("{} is not a number", quote(word));
            repaired_ += value ? fmt::format("{} ", *value) : fmt::format("{} ", notANumber);
            ++numberCount_;
        }
        return repaired_;
    }

    void readPosition(std::string_view arguments) {
        const std::string_view plain = numbers(arguments, 3, "a vertex");
        emit("v ", plain);
        if (numberCount_ >= 6) {
            block_.colors.resize(positionCount_, vec3(-1));
            vec3& color = block_.colors.emplace_back(0);
            std::string_view rest = plain;
            for (int i = 0; i < 6; ++i) {
                const std::string_view word = rest.substr(0, rest.find_first_of(" \t"));
                if (i >= 3) color[i - 3] = static_cast<float>(std::clamp(parseNumber(word).value_or(0), 0.0, 255.0));
                rest = trimmed(rest.substr(word.size()));
            }
        }
        if (statements_.line() != std::exchange(nextPositionLine_, statements_.line() + 1))
            block_.positionRuns.push_back({positionCount_, statements_.line()});
        ++positionCount_;
    }

    /// ZBrush writes eight hexadecimal digits for each vertex: mask, red, green and blue.
    void readPolypaint(std::string_view digits) {
        for (; digits.size() >= 8; digits.remove_prefix(8)) {
            uint value = 0;
            if (std::from_chars(digits.data(), digits.data() + 8, value, 16).ptr != digits.data() + 8) return;
            block_.polypaint.emplace_back(value >> 16U, value >> 8U, value, 255);
        }
    }

    void readElement(ObjElementKind kind, std::string_view arguments) {
        std::size_t count = countPlainCorners(arguments);
        if (count == 0) {
            arguments = trimmed(arguments.substr(0, arguments.find('#')));
            for (const std::string_view word : split(arguments)) {
                if (countPlainCorners(word.substr(word.starts_with('+') ? 1 : 0)) == 0) {
                    throw Error("{} is not a corner: those are written as 1, 1/2, 1//3 or 1/2/3", quote(word));
                }
                ++count;
            }
        }
        if (count > limits::polygonCorners)
            throw Error("{} corners are over the limit of {}", count, limits::polygonCorners);
        const std::size_t fewest = kind == ObjElementKind::Face ? 3 : kind == ObjElementKind::Line ? 2 : 1;
        if (statements_.isUnfinished()) checkLastElement(arguments, count, fewest);
        if (count < fewest) return note("a face or line with too few corners was left out");
        block_.elements.push_back({static_cast<uint>(statements_.line()), static_cast<uint>(count), kind});
        emit("f ", arguments);
    }

    static void checkLastElement(std::string_view arguments, std::size_t count, std::size_t fewest) {
        if (count < fewest) throw Error("the last element needs {} corners, but has {}", fewest, count);
        const std::vector<std::string_view> corners = split(arguments);
        const auto indexCount = [](std::string_view corner) { return split(corner, "/").size(); };
        if (indexCount(corners.back()) < indexCount(corners.front())) {
            throw Error("the last corner, {}, has fewer indices than the others", quote(corners.back()));
        }
    }

    Statements statements_;
    ObjBlock& block_;
    std::string out_;
    std::string repaired_;
    std::size_t numberCount_ = 0;
    std::size_t positionCount_ = 0;
    std::size_t nextPositionLine_ = 0;  ///< The line that would continue the last run.
};

}  // namespace

std::string tidyObjBlock(std::string_view text, ObjBlock& block) {
    text = withoutClosingNul(text);
    if (const std::size_t nul = text.find('\0'); nul != std::string_view::npos) {
        block.failure = {.what =
                             "there are NUL bytes here, so this is binary data, a damaged file, or UTF-16 "
                             "without a byte order mark",
                         .line = 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, nul), '\n'))};
        return {};
    }
    return Tidier(text, block).run();
}

}  // namespace diptych
