#include "core/render/estimate.hpp"

#include <algorithm>

namespace vpfx {

namespace {

constexpr double gigaInAMillisecond = 1e6; // of a rate that is given in billions a second

double arithmeticTime(double operations, const Gpu& gpu) {
    return operations / (gpu.lanes * gpu.gigahertz * gigaInAMillisecond);
}

double readingTime(double reads, const Gpu& gpu) {
    return reads / (gpu.textureUnits * gpu.gigahertz * gigaInAMillisecond);
}

} // namespace

Work& Work::operator+=(const Work& more) {
    fewestOperations += more.fewestOperations;
    mostOperations += more.mostOperations;
    reads += more.reads;
    bytes += more.bytes;
    return *this;
}

/// Arithmetic, reading and memory go on side by side, so the slowest sets the time.
TimeRange estimateTime(const Work& work, const Gpu& gpu) {
    constexpr double leastShareOfPeak = 0.5;
    constexpr double mostToStartAPass = 0.02;
    const double fetching =
        std::max(readingTime(work.reads, gpu), work.bytes / (gpu.gigabytesASecond * gigaInAMillisecond));
    return {std::max(arithmeticTime(work.fewestOperations, gpu), fetching),
            std::max(arithmeticTime(work.mostOperations, gpu), fetching) / leastShareOfPeak + mostToStartAPass};
}

TimeRange estimateTime(const FrameWork& frame, const Gpu& gpu) {
    TimeRange sum;
    for (const PassWork& pass : frame) {
        const TimeRange time = estimateTime(pass.all, gpu);
        sum.lowMs += time.lowMs;
        sum.highMs += time.highMs;
    }
    return sum;
}

double busyTime(const Work& work, const Gpu& gpu) {
    return arithmeticTime((work.fewestOperations + work.mostOperations) / 2, gpu) + readingTime(work.reads, gpu);
}

} // namespace vpfx
