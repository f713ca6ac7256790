#include "diptych/io/json/json_outline.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "diptych/core/error.hpp"
#include "diptych/core/limits.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/core/unicode.hpp"

namespace diptych {
namespace {

using nlohmann::json;

/// Calls `visit(line, comment)` for each one in valid JSON.
template <class Visit>
void forEachComment(std::string_view text, const Visit& visit) {
    std::size_t line = 1;
    while (!text.empty()) {
        std::size_t length = 1;
        if (text.starts_with('"')) {
            while (length < text.size() && text[length] != '"') length += text[length] == '\\' ? 2U : 1U;
            ++length;
        } else if (text.starts_with('/')) {
            length = text.starts_with("//") ? text.find('\n') : text.find("*/", 2) + 2;
            visit(line, text.substr(0, length));
        }
        line += static_cast<std::size_t>(std::ranges::count(text.substr(0, length), '\n'));
        text.remove_prefix(std::min(length, text.size()));
    }
}

/// The usual slips in a file that was typed, in plain words; otherwise what the library says.
std::string explain(std::string_view message, std::string_view before, std::string_view from) {
    if (from.starts_with("\u201C") || from.starts_with("\u201D") || from.starts_with('\''))
        return "text needs straight double quotes around it";
    if (trimmed(before).ends_with(',') && (from.starts_with('}') || from.starts_with(']')))
        return fmt::format("there must be no comma before '{}'", from.front());
    if (message.find("ill-formed UTF-8") != std::string_view::npos)
        return "this text is not UTF-8; save the file as UTF-8";
    if (message.find("after backslash") != std::string_view::npos)
        return R"(a backslash in text is written \\; in a path, / will do)";
    // The library's message starts with its own code and position.
    const std::size_t cause = message.find(" - ");
    return validUtf8(message.substr(cause != std::string_view::npos ? cause + 3 : message.find("] ") + 2, 200));
}

class LineFinder : public json::json_sax_t {
public:
    LineFinder(std::string_view text, const std::string& fileName)
        : text_(text), fileName_(fileName), stream_(std::string(text)) {}

    JsonOutline run() {
        json::sax_parse(stream_, this, json::input_format_t::json, true, true);
        // The library takes a NUL for the end of the text.
        forEachComment(text_.substr(0, text_.find('\0')), [&](std::size_t line, std::string_view comment) {
            const auto value = firstOnLine_.lower_bound(line);
            outline_.comments.emplace(value != firstOnLine_.end() ? value->second : "", comment);
        });
        return std::move(outline_);
    }

    bool null() override { return countValue(); }
    bool boolean(bool /*value*/) override { return countValue(); }
    bool number_integer(number_integer_t /*value*/) override { return countValue(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return countValue(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return countValue(); }
    bool string(string_t& /*value*/) override { return countValue(); }
    bool binary(binary_t& /*value*/) override { return countValue(); }
    bool start_object(std::size_t /*size*/) override { return open(false); }
    bool start_array(std::size_t /*size*/) override { return open(true); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        if (!levels_.back().keys.insert(name).second) fail(fmt::format("the key {} is given twice", quote(name)));
        enter(memberPath(levels_.back().path, name));
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const json::exception& error) override {
        // The position is just past the byte at fault.
        const std::size_t at = std::min(std::max<std::size_t>(position, 1) - 1, text_.size());
        fail("not valid JSON: " + explain(error.what(), text_.substr(0, at), text_.substr(at)));
    }

private:
    struct Level {
        std::string path;
        bool isList = false;
        std::size_t count = 0;
        std::set<std::string> keys;
    };

    std::size_t line() {
        const auto position = static_cast<std::size_t>(stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
        const std::size_t last = std::max(std::min(position, text_.size()), counted_ + 1) - 1;
        line_ += static_cast<std::size_t>(std::ranges::count(text_.substr(counted_, last - counted_), '\n'));
        counted_ = last;
        return line_;
    }

    [[noreturn]] void fail(std::string_view problem) { throw Error("{}:{}: {}", fileName_, line(), problem); }

    void enter(std::string path) {
        current_ = std::move(path);
        outline_.lines[current_] = line();
        firstOnLine_.try_emplace(line_, current_);
    }

    bool countValue() {
        if (!levels_.empty()) ++levels_.back().count;
        return true;
    }

    bool open(bool isList) {
        if (std::ssize(levels_) >= limits::jsonDepth)
            fail(fmt::format("nested deeper than the limit of {}", limits::jsonDepth));
        if (levels_.empty()) enter("");
        if (!levels_.empty() && levels_.back().isList) enter(elementPath(levels_.back().path, levels_.back().count));
        countValue();
        levels_.push_back({.path = current_, .isList = isList});
        return true;
    }

    bool close() {
        levels_.pop_back();
        return true;
    }

    std::string_view text_;
    const std::string& fileName_;
    std::istringstream stream_;
    JsonOutline outline_;
    std::map<std::size_t, std::string> firstOnLine_;
    std::vector<Level> levels_;
    std::string current_;
    std::size_t counted_ = 0;
    std::size_t line_ = 1;
};

}  // namespace

std::string memberPath(std::string_view parent, std::string_view key) {
    // Otherwise Blender's "Material.001" would seem to lie within "Material".
    if (key.find_first_of(".[") != std::string_view::npos) return fmt::format("{}[\"{}\"]", parent, key);
    return fmt::format("{}{}{}", parent, parent.empty() ? "" : ".", key);
}

std::string elementPath(std::string_view parent, std::size_t index) {
    return fmt::format("{}[{}]", parent, index);
}

JsonOutline outlineJson(std::string_view text, const std::string& fileName) {
    return LineFinder(text, fileName).run();
}

}  // namespace diptych
