#pragma once

#include "common/arguments.hpp"

namespace diptych {

ExitStatus runRender(const Arguments& arguments);
ExitStatus runCompare(const Arguments& arguments);
ExitStatus runInfo(const Arguments& arguments);
ExitStatus runBench(const Arguments& arguments);
ExitStatus runDoctor(const Arguments& arguments);
ExitStatus runSettings();

}  // namespace diptych
