#pragma once

#include "diptych/core/background.hpp"
#include "diptych/core/stopwatch.hpp"
#include "diptych/diptych.hpp"
#include "diptych/gl/objects.hpp"
#include "viewer/canvas/layout.hpp"
#include "viewer/document/workspace.hpp"

namespace diptych {

/// The views behind the panes, and the figures that compare two of them.
class Panes {
public:
    explicit Panes(Renderer& renderer) : renderer_(renderer) {}

    /// `pixelScale` is the framebuffer's pixels for each unit of the interface.
    void place(std::vector<Place> places, float pixelScale);
    /// Gives the placed panes one frame's share of work on the renderer's scene.
    void update(const PaneSettings& panes, bool isMoving);
    /// Drops every picture, as when another file is opened.
    void clear();

    [[nodiscard]] const std::vector<Place>& places() const { return places_; }
    /// The pane's place, or the first if it has none.
    [[nodiscard]] const Place& placeOf(std::size_t pane) const;
    [[nodiscard]] ivec2 pixelSize(const Place& place) const {
        return max(ivec2(round(place.picture.size() * pixelScale_)), 1);
    }
    /// The pixel under a point of the interface, from the picture's lower left.
    [[nodiscard]] ivec2 pixelAt(const Place& place, vec2 point) const;
    /// Null until it has a picture.
    [[nodiscard]] View* view(std::size_t pane) const;

    /// Whether there is drawing left, or only work in the background to wait for.
    [[nodiscard]] bool isDrawing() const;
    [[nodiscard]] bool isWaiting() const;
    /// Whether any placed pane's status says so.
    [[nodiscard]] bool isPreparing() const;
    [[nodiscard]] bool isInFlight() const;

    struct Figures {
        Difference difference;
        gl::Texture errorMap;
        std::array<unsigned, 2> serials{};
    };
    /// Of the raster and traced panes, while both are placed.
    [[nodiscard]] const std::optional<Figures>& figures() const { return figures_; }
    /// Whether those are not yet of the finished pictures, at full resolution and detail.
    [[nodiscard]] bool figuresAreProvisional() const;

private:
    struct Measured {
        Difference difference;
        Image8 errorMap;
    };
    /// The two compared pictures, on their way from the GPU.
    using Readings = std::array<std::optional<Image8>, 2>;

    [[nodiscard]] bool anyPlaced(const std::function<bool(const ViewStatus&)>& holds) const;
    void updateFigures(bool isMoving);
    void collectReadings();
    [[nodiscard]] std::optional<std::array<unsigned, 2>> comparedSerials() const;

    Renderer& renderer_;
    std::vector<Place> places_;
    float pixelScale_ = 1;
    std::array<std::unique_ptr<View>, paneCount> views_;
    bool isSimplifying_ = false;

    std::optional<Figures> figures_;
    std::optional<Readings> readings_;
    std::unique_ptr<Background<Measured>> measurer_;
    std::array<unsigned, 2> measuredSerials_{};
    Stopwatch sinceMeasured_;
};

}  // namespace diptych
