#pragma once

#include <map>
#include <string>
#include <vector>

namespace vpfx {

using Values = std::vector<double>;

/// Values for some of the fields of a scene. The other fields are left as they are.
struct Layer {
    std::map<std::string, Values, std::less<>> values;
    double priority = 0;
    double weight = 1;

    void fields(auto& io) { io(values, priority, weight); }
};

/// What a stack of layers comes to: a value and a weight for each field that any of them sets.
class Overlay {
public:
    /// Higher priorities go on top; at equal priority, later layers do.
    explicit Overlay(std::vector<Layer> layers = {});

    /// The field, blended in from the value that it would otherwise have.
    [[nodiscard]] Values over(std::string_view field, Values base) const;

private:
    struct Blended {
        Values value;
        double weight;
    };
    std::map<std::string, Blended, std::less<>> fields_;
};

} // namespace vpfx
