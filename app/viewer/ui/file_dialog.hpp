#pragma once

#include <functional>

#include "viewer/document/folders.hpp"

namespace diptych {

/// A file browser in a modal window. A path can be typed or pasted too.
class FileDialog {
public:
    struct Request {
        std::string title;
        fs::path start;         ///< A folder; or, for saving, the name to suggest.
        Extensions extensions;  ///< The first is added to a name for saving that has none of them.
        bool isForSaving = false;
        std::function<void(const fs::path&)> onChosen;
    };

    void open(Request request);
    /// Shows this in place of the usual warning that the suggested name exists.
    void warnOfReplacing(std::string warning);
    void close() { isOpen_ = false; }
    void show();

private:
    void enter(const fs::path& folder);
    void pick(const fs::path& name);
    [[nodiscard]] fs::path chosenPath() const;
    void showEntries();
    void accept();

    Request request_;
    bool isOpen_ = false;
    bool focusesName_ = false;
    fs::path folder_;
    std::vector<FolderEntry> entries_;
    std::string name_;
    fs::path picked_;  ///< What `name_` stands for, until it is edited.
    std::string problem_;
    fs::path warnedOf_;  ///< An existing file, which a second choice replaces.
};

}  // namespace diptych
