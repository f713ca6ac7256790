#include "diptych/io/json/json_format.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace diptych {
namespace {

std::string plain(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// Takes out the comments that are left for the value at `path` and for all within it.
std::string takeComments(JsonComments& comments, const std::string& path, const std::string& indent) {
    std::string lines;
    for (auto entry = comments.lower_bound(path); entry != comments.end() && entry->first.starts_with(path);) {
        const std::string_view rest = std::string_view(entry->first).substr(path.size());
        if (path.empty() || rest.empty() || rest.starts_with('.') || rest.starts_with('[')) {
            lines += entry->second + "\n" + indent;
            entry = comments.erase(entry);
        } else {
            ++entry;
        }
    }
    return lines;
}

std::string format(const Json& value, const std::string& path, const std::string& indent, JsonComments& comments) {
    if (!value.is_structured() || value.empty()) return plain(value);
    const bool isList = value.is_array();
    std::string text(1, isList ? '[' : '{');
    if (isList && std::all_of(value.begin(), value.end(), [](const Json& element) { return element.is_number(); })) {
        for (const Json& number : value) text.append(text.size() > 1 ? ", " : "").append(plain(number));
        return text + ']';
    }
    const std::string inner = indent + "  ";
    std::size_t index = 0;
    for (auto item = value.begin(); item != value.end(); ++item, ++index) {
        const std::string own = isList ? elementPath(path, index) : memberPath(path, item.key());
        const std::string body = format(*item, own, inner, comments);
        text.append(index > 0 ? ",\n" : "\n").append(inner).append(takeComments(comments, own, inner));
        text.append(isList ? "" : plain(item.key()) + ": ").append(body);
    }
    return text + "\n" + indent + (isList ? ']' : '}');
}

}  // namespace

std::string formatJson(const Json& json, JsonComments comments) {
    const std::string body = format(json, "", "", comments);
    return takeComments(comments, "", "") + body + "\n";
}

}  // namespace diptych
