#include "viewer/ui/file_dialog.hpp"

#include <algorithm>
#include <utility>

#include "diptych/core/error.hpp"
#include "diptych/core/strings.hpp"
#include "diptych/core/unicode.hpp"
#include "diptych/io/files/statements.hpp"
#include "viewer/ui/widgets.hpp"

namespace diptych {
namespace {

/// Empty if it can be written.
std::string whyUnwritable(const fs::path& path) {
    try {
        checkOutput(path, {});
        return "";
    } catch (const Error& error) {
        return error.what();
    }
}

/// ImGui's text field would spoil what is not UTF-8 or lies past U+FFFF, so a name with such is shown in this form.
std::string asTyped(const fs::path& name) {
    std::string text = validUtf8(name.string());
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (static_cast<unsigned char>(text[at]) >= 0xF0) text.replace(at, 4, "?");
    }
    return text;
}

}  // namespace

void FileDialog::open(Request request) {
    request_ = std::move(request);
    isOpen_ = true;
    enter(request_.isForSaving ? request_.start.parent_path() : request_.start);
    pick(request_.isForSaving ? request_.start.filename() : "");
}

void FileDialog::pick(const fs::path& name) {
    picked_ = name;
    name_ = asTyped(name);
}

fs::path FileDialog::chosenPath() const {
    return folder_ / (name_ == asTyped(picked_) ? picked_ : fs::path(unquoted(trimmed(name_))));
}

void FileDialog::warnOfReplacing(std::string warning) {
    problem_ = std::move(warning);
    warnedOf_ = chosenPath();
}

void FileDialog::enter(const fs::path& folder) {
    std::error_code ignored;
    folder_ = fs::weakly_canonical(folder, ignored);
    entries_ = listFolder(folder_, request_.extensions);
    if (folder_.has_relative_path()) entries_.insert(entries_.begin(), {folder_ / "..", true});
    problem_.clear();
    warnedOf_.clear();
    focusesName_ = true;
}

void FileDialog::accept() {
    focusesName_ = true;
    if (trimmed(name_).empty()) return;
    std::error_code ignored;
    fs::path path = chosenPath();
    if (fs::is_directory(path, ignored)) {
        name_.clear();
        return enter(path);
    }
    if (request_.isForSaving && !hasExtension(path, request_.extensions)) path += request_.extensions.front();
    const bool exists = pathExists(path);
    if (!request_.isForSaving && !exists) {
        problem_ = "There is no such file.";
    } else if (const std::string why = request_.isForSaving ? whyUnwritable(path) : ""; !why.empty()) {
        problem_ = why;
    } else if (request_.isForSaving && exists && std::exchange(warnedOf_, path) != path) {
        problem_ = "That file exists. Choose it again to replace it.";
    } else {
        isOpen_ = false;
        // The callback may open the dialog again.
        const auto onChosen = std::move(request_.onChosen);
        onChosen(path);
    }
}

void FileDialog::showEntries() {
    std::optional<FolderEntry> clicked;
    ImGui::BeginChild("entries", {em(34), std::min(em(18), ImGui::GetIO().DisplaySize.y - em(14.5F))}, true);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries_.size()));
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const FolderEntry& entry = entries_[static_cast<std::size_t>(index)];
            const std::string name = asTyped(entry.path.filename());
            if (ui::listItem(entry.isFolder ? name + "/" : name, name == name_, index,
                             entry.isFolder ? colors::faint : colors::text))
                clicked = entry;
        }
    }
    ImGui::EndChild();
    if (!clicked) return;
    if (clicked->isFolder) return enter(clicked->path);
    const bool isSecondClick = chosenPath() == clicked->path;
    pick(clicked->path.filename());
    if (isSecondClick) accept();
}

void FileDialog::show() {
    if (!ui::beginDialog((request_.title + "###files").c_str(), isOpen_)) return;
    ImGui::PushTextWrapPos(em(34));
    ui::text(validUtf8(folder_.string()), colors::faint);
    ImGui::PopTextWrapPos();
    showEntries();
    if (std::exchange(focusesName_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(em(34));
    const bool isEntered = ui::textField(name_, "A name or a path");
    ImGui::PushTextWrapPos(em(34));
    ui::text(problem_, colors::warning);
    ImGui::PopTextWrapPos();
    if (ui::button(request_.isForSaving ? "Save" : "Open", "", em(6)) || isEntered) accept();
    ImGui::SameLine();
    if (ui::button("Cancel", "", em(6))) isOpen_ = false;
    ImGui::EndPopup();
}

}  // namespace diptych
