#include "diptych/io/json/json_value.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "diptych/core/error.hpp"
#include "diptych/core/limits.hpp"
#include "diptych/core/strings.hpp"

namespace diptych {

using nlohmann::json;

struct JsonValue::Source {
    std::string fileName;
    JsonOutline outline;
    json root;
};

JsonValue JsonValue::parse(std::string_view text, const std::string& fileName) {
    auto source = std::make_shared<Source>(Source{fileName, outlineJson(text, fileName), {}});
    source->root = json::parse(text, nullptr, true, true);
    return {source, source->root, ""};
}

const JsonComments& JsonValue::comments() const {
    return source_->outline.comments;
}

void JsonValue::fail(std::string_view problem) const {
    if (source_->fileName.empty()) throw Error("{}", problem);
    // A number in a list has no line of its own.
    const auto& lines = source_->outline.lines;
    auto line = lines.find(path_);
    if (line == lines.end()) line = lines.find(path_.substr(0, path_.rfind('[')));
    const std::string where = quote(path_);
    throw Error("{}:{}: {}{}{}", source_->fileName, line == lines.end() ? 1 : line->second,
                where.substr(1, where.size() - 2), path_.empty() ? "" : ": ", problem);
}

void JsonValue::allowOnly(std::span<const std::string_view> known) const {
    for (const auto& [key, value] : members()) {
        if (std::ranges::count(known, key) == 0)
            value.fail(fmt::format("unknown key {}; the nearest is '{}', of {}", quote(key), nearestWord(key, known),
                                   joined(known)));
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
    for (const json& element : *value_) result.push_back({source_, element, elementPath(path_, result.size())});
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

}  // namespace diptych
