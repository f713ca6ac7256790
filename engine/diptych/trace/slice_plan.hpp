#pragma once

namespace diptych {

/// Sizes slices of work by how long earlier ones took. That keeps the window responsive and each submission far from
/// the driver's watchdog, on any driver.
class SlicePlan {
public:
    /// The next picture may cost any amount more than the last, so its slices start small again.
    void startPicture();
    /// How many tiles to do next, with this much time left.
    [[nodiscard]] int nextSlice(double milliseconds) const;
    void record(int tiles, double milliseconds);

    [[nodiscard]] double estimate(int tiles) const { return millisecondsPerTile_ * tiles; }
    /// Whether another slice fits.
    [[nodiscard]] bool fits(double milliseconds) const { return milliseconds > estimate(fewestTiles); }

private:
    static constexpr int fewestTiles = 8;

    double millisecondsPerTile_ = 0.25;
    /// What has been seen to be safe, whatever the estimate says.
    double largestSlice_ = 2 * fewestTiles;
};

}  // namespace diptych
