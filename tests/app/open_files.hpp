#pragma once

#include <gmock/gmock.h>

#include "support/process.hpp"
#include "viewer/document/documents.hpp"
#include "viewer/document/editing.hpp"

namespace diptych::test {

/// The viewer's documents, with no window.
class OpenFiles : public testing::Test {
protected:
    OpenFiles() { setenv("XDG_STATE_HOME", folder.path().c_str(), 1); }

    Documents::Outcome finishLoading() {
        auto outcome = Documents::Outcome::Nothing;
        EXPECT_TRUE(eventually([&] {
            documents.watch(workspace);
            outcome = documents.collect(workspace, [](const Edits&) {});
            return outcome != Documents::Outcome::Nothing;
        }));
        return outcome;
    }

    void open(const fs::path& path) {
        documents.open({path}, workspace);
        finishLoading();
    }

    /// As a change to a file would, but at once.
    void reload() {
        Progress progress;
        workspace.reload(workspace.reloader()(progress), [](const Edits&) {});
    }

    /// One step of the history.
    template <class Member>
    void setField(std::size_t index, Member Material::* member, const Member& value) {
        Material material = workspace.scene().materials.at(index);
        material.*member = value;
        changeMaterial(workspace, index, material);
        workspace.commit();
    }

    Folder folder;
    Workspace workspace;
    Documents documents;
};

}  // namespace diptych::test
