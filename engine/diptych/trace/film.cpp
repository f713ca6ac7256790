#include "diptych/trace/film.hpp"

namespace diptych {

void Film::ensure(ivec2 size, bool withFeatures) {
    for (gl::Texture& mean : means_) mean.ensure({.size = withFeatures || &mean == &color() ? size : ivec2(1)});
}

void Film::bindImages() const {
    for (uint unit = 0; const gl::Texture& mean : means_) mean.bindImage(unit++);
}

void Film::bindTextures() const {
    for (uint unit = 0; const gl::Texture& mean : means_) mean.bind(unit++);
}

std::vector<Image> Film::read() const {
    std::vector<Image> images;
    for (const gl::Texture& mean : means_) images.push_back(mean.read({0, 0}, mean.size()));
    return images;
}

void Film::write(std::span<const Image> means) const {
    for (std::size_t i = 0; i < means.size(); ++i) means_.at(i).write(means[i]);
}

}  // namespace diptych
