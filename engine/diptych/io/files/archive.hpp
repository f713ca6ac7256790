#pragma once

#include <vector>

#include "diptych/io/files/files.hpp"

/// A .zip is a folder to the functions of files.hpp: `scan.zip/inner/model.obj` names one of its members. The system
/// knows no such path, so `fs::exists` and `fs::canonical` fail on it, while `fs::weakly_canonical` serves.
namespace diptych {

/// Whether `path` is a .zip on disk. A .gz is no archive: it reads as its contents.
bool isArchive(const fs::path& path);

/// The paths of the OBJ models in a .zip, in order, each beginning with `archive`. A damaged one is an `Error`.
std::vector<fs::path> modelsIn(const fs::path& archive);

/// The archive of a member, and any other path as it is.
fs::path fileOnDisk(const fs::path& path);

}  // namespace diptych
