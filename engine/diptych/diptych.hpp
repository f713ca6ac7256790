#pragma once

// The engine's public interface; docs/library.md is the guide to it.

#include "diptych/core/error.hpp"            // IWYU pragma: export
#include "diptych/gl/context.hpp"            // IWYU pragma: export
#include "diptych/io/document/document.hpp"  // IWYU pragma: export
#include "diptych/io/image/image_file.hpp"   // IWYU pragma: export
#include "diptych/metrics/metrics.hpp"       // IWYU pragma: export
#include "diptych/renderer/probe.hpp"        // IWYU pragma: export
#include "diptych/renderer/renderer.hpp"     // IWYU pragma: export
#include "diptych/renderer/view.hpp"         // IWYU pragma: export
#include "diptych/settings/values.hpp"       // IWYU pragma: export
