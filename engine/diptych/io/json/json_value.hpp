#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "diptych/core/error.hpp"
#include "diptych/core/math.hpp"
#include "diptych/io/json/json_outline.hpp"

namespace diptych {

/// A value in a scene file that knows where it stands, so that each error names file, line and key.
class JsonValue {
public:
    /// Comments are allowed; a key that is given twice is not. Text that no user wrote has no `fileName`.
    static JsonValue parse(std::string_view text, const std::string& fileName);

    /// Those of the whole file.
    [[nodiscard]] const JsonComments& comments() const;

    /// As in `objects[2].scale`.
    [[nodiscard]] const std::string& path() const { return path_; }

    [[noreturn]] void fail(std::string_view problem) const;
    /// Returns what `work` does; if that fails, the error says that it stems from this value.
    template <class Work>
    auto blameFor(const Work& work) const {
        try {
            return work();
        } catch (const Cancelled&) {
            throw;
        } catch (const Error& error) {
            fail(error.what());
        }
    }

    /// Throws unless this is an object whose keys are all `known`.
    void allowOnly(std::span<const std::string_view> known) const;
    [[nodiscard]] std::optional<JsonValue> find(std::string_view key) const;
    [[nodiscard]] std::vector<std::pair<std::string, JsonValue>> members() const;
    [[nodiscard]] std::vector<JsonValue> elements() const;

    [[nodiscard]] bool isNull() const;
    [[nodiscard]] bool isText() const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] double number(double low, double high) const;
    /// A list of `N` numbers. With `orOne`, one number stands for all.
    template <int N>
    [[nodiscard]] glm::vec<N, double> numbers(double low, double high, bool orOne) const;
    /// The position of this text in `names`.
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> names) const;
    /// As a flag would have it: lists are joined by commas, and null is `auto`.
    [[nodiscard]] std::string asFlag() const;
    [[nodiscard]] std::string dump() const;

private:
    struct Source;
    JsonValue(std::shared_ptr<const Source> source, const nlohmann::json& value, std::string path)
        : source_(std::move(source)), value_(&value), path_(std::move(path)) {}

    std::shared_ptr<const Source> source_;
    const nlohmann::json* value_;
    std::string path_;
};

}  // namespace diptych
