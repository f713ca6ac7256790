#include "diptych/io/json_value.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <unordered_map>

#include "diptych/core/error.hpp"
#include "diptych/core/limits.hpp"
#include "diptych/core/strings.hpp"

namespace diptych {
namespace {

using nlohmann::json;

std::string memberPath(const std::string& parent, std::string_view key) {
    return fmt::format("{}{}{}", parent, parent.empty() ? "" : ".", key);
}

/// Notes the line of each key, and refuses what the library would take in silence: deep nesting and repeated keys.
class LineFinder : public json::json_sax_t {
public:
    LineFinder(std::string_view text, const std::string& fileName)
        : text_(text), fileName_(fileName), stream_(std::string(text)) {}

    std::unordered_map<std::string, std::size_t> run() {
        json::sax_parse(stream_, this, json::input_format_t::json, true, true);
        return std::move(lines_);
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
        current_ = memberPath(levels_.back().path, name);
        lines_[current_] = line();
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const json::exception& error) override {
        std::string_view what = error.what();
        // The library's message starts with its own code and position.
        const std::size_t cause = what.find(" - ");
        what.remove_prefix(cause != std::string_view::npos ? cause + 3 : what.find("] ") + 2);
        fail(fmt::format("not valid JSON: {}", what.substr(0, 200)));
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

    bool countValue() {
        if (!levels_.empty()) ++levels_.back().count;
        return true;
    }

    bool open(bool isList) {
        if (std::ssize(levels_) >= limits::jsonDepth)
            fail(fmt::format("nested deeper than the limit of {}", limits::jsonDepth));
        if (!levels_.empty() && levels_.back().isList) {
            current_ = fmt::format("{}[{}]", levels_.back().path, levels_.back().count);
            lines_[current_] = line();
        }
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
    std::unordered_map<std::string, std::size_t> lines_;
    std::vector<Level> levels_;
    std::string current_;
    std::size_t counted_ = 0;
    std::size_t line_ = 1;
};

void format(const Json& value, const std::string& indent, std::string& out) {
    const auto plain = [](const Json& item) { return item.dump(-1, ' ', false, Json::error_handler_t::replace); };
    if (!value.is_structured() || value.empty()) {
        out += plain(value);
        return;
    }
    const bool isFlat =
        value.is_array() && std::all_of(value.begin(), value.end(), [](const Json& e) { return e.is_number(); });
    const std::string inner = indent + "  ";
    out += value.is_array() ? '[' : '{';
    for (auto item = value.begin(); item != value.end(); ++item) {
        if (item != value.begin()) out += isFlat ? ", " : ",";
        if (!isFlat) out += "\n" + inner;
        if (value.is_object()) out += plain(item.key()) + ": ";
        format(*item, inner, out);
    }
    if (!isFlat) out += "\n" + indent;
    out += value.is_array() ? ']' : '}';
}

}  // namespace

struct JsonValue::Source {
    std::string fileName;
    std::unordered_map<std::string, std::size_t> lines;
    json root;
};

JsonValue JsonValue::parse(std::string_view text, const std::string& fileName) {
    auto source = std::make_shared<Source>(Source{fileName, LineFinder(text, fileName).run(), {}});
    source->root = json::parse(text, nullptr, true, true);
    return {source, source->root, ""};
}

void JsonValue::fail(std::string_view problem) const {
    // A number in a list has no line of its own.
    auto line = source_->lines.find(path_);
    if (line == source_->lines.end()) line = source_->lines.find(path_.substr(0, path_.rfind('[')));
    const std::string where = quote(path_);
    throw Error("{}:{}: {}{}{}", source_->fileName, line == source_->lines.end() ? 1 : line->second,
                where.substr(1, where.size() - 2), path_.empty() ? "" : ": ", problem);
}

void JsonValue::allowOnly(std::span<const std::string_view> known) const {
    for (const auto& [key, value] : members()) {
        if (std::ranges::count(known, key) == 0)
            value.fail(fmt::format("unknown key {}; the nearest is '{}'", quote(key), nearestWord(key, known)));
    }
}

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
    const auto found = value_->find(key);
    if (found == value_->end()) return std::nullopt;
    return JsonValue(source_, *found, memberPath(path_, key));
}

std::vector<std::pair<std::string, JsonValue>> JsonValue::members() const {
    if (!value_->is_object()) fail("must be an object, in { }");
    std::vector<std::pair<std::string, JsonValue>> result;
    for (auto item = value_->begin(); item != value_->end(); ++item) {
        result.emplace_back(item.key(), JsonValue(source_, *item, memberPath(path_, item.key())));
    }
    return result;
}

std::vector<JsonValue> JsonValue::elements() const {
    if (!value_->is_array()) fail("must be a list, in [ ]");
    std::vector<JsonValue> result;
    for (const json& element : *value_)
        result.push_back({source_, element, fmt::format("{}[{}]", path_, result.size())});
    return result;
}

bool JsonValue::isNull() const {
    return value_->is_null();
}

bool JsonValue::isText() const {
    return value_->is_string();
}

std::string JsonValue::text() const {
    if (!isText()) fail("must be text, in quotes");
    return value_->get<std::string>();
}

bool JsonValue::boolean() const {
    if (!value_->is_boolean()) fail("must be true or false, with no quotes");
    return value_->get<bool>();
}

double JsonValue::number(double low, double high) const {
    if (!value_->is_number()) fail("must be a number, with no quotes");
    const auto value = value_->get<double>();
    if (value < low || value > high) fail(fmt::format("{} is not between {:g} and {:g}", value, low, high));
    return value;
}

template <int N>
glm::vec<N, double> JsonValue::numbers(double low, double high, bool orOne) const {
    if (orOne && value_->is_number()) return glm::vec<N, double>(number(low, high));
    if (!value_->is_array() || value_->size() != N)
        fail(fmt::format("must be a list of {} numbers{}", N, orOne ? ", or one number" : ""));
    glm::vec<N, double> result(0);
    for (int i = 0; const JsonValue& element : elements()) result[i++] = element.number(low, high);
    return result;
}
template dvec2 JsonValue::numbers<2>(double, double, bool) const;
template dvec3 JsonValue::numbers<3>(double, double, bool) const;

std::size_t JsonValue::choice(std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, lowerCase(trimmed(text())));
    if (found == names.end()) fail(fmt::format("{} is not one of {}", quote(text()), joined(names)));
    return static_cast<std::size_t>(found - names.begin());
}

std::string JsonValue::asFlag() const {
    if (!value_->is_array()) return isNull() ? "auto" : isText() ? text() : dump();
    std::string list;
    for (const JsonValue& element : elements()) {
        list += fmt::format("{}{}", list.empty() ? "" : ",", element.number(-limits::coordinate, limits::coordinate));
    }
    return list;
}

std::string JsonValue::dump() const {
    return value_->dump();
}

std::string formatJson(const Json& json) {
    std::string out;
    format(json, "", out);
    return out + "\n";
}

}  // namespace diptych
