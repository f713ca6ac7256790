#pragma once

namespace diptych {

/// For visiting a variant with one lambda for each kind.
template <class... Visitors>
struct Overloaded : Visitors... {
    using Visitors::operator()...;
};
template <class... Visitors>
Overloaded(Visitors...) -> Overloaded<Visitors...>;

}  // namespace diptych
