// A light that is projected to the screen while it is behind the camera: U115.
#include "core/deep/question.hpp"

#include <cmath>

namespace vpfx::execute {

namespace {

struct Light {
    ValueOrigin ancestor;
    const char* field;
};
constexpr auto lights = std::to_array<Light>({{ValueOrigin::Sun, "SunPosition"},
                                              {ValueOrigin::Moon, "MoonPosition"},
                                              {ValueOrigin::ShadowLight, "ShadowLightPosition"}});

bool hasMirrorImageOnScreen(const Light& light, const SceneValues& now) {
    // By night the sun's mirror image is the moon, which some shaders find that way on purpose.
    if (light.ancestor == ValueOrigin::Sun && now.number("IsDay") < 0.5)
        return false;
    const Vec3 position = now.vector(light.field);
    const Vec3 onScreen = now.matrix("ProjectionMatrix").apply(position);
    return position.z > 0 && std::abs(onScreen.x) < 1 && std::abs(onScreen.y) < 1;
}

/// The same moment with the camera turned aside. The lights stay in their places, even those that a scene file gave.
SceneValues turnedAside(const Experiment& experiment) {
    constexpr double degrees = 50;
    const SceneValues& now = experiment.conditions();
    Shot shot = experiment.shot;
    shot.layers.push_back({{{"camera.yaw", {now.number("camera.yaw") + degrees}}}, 1e9});
    SceneValues turned = sceneValuesOf(shot, *experiment.compiled.plan);
    const Mat4 turn = turned.matrix("ViewRotationMatrix") * now.matrix("InverseViewRotationMatrix");
    for (const Light& light : lights) {
        const Vec3 position = turn.apply(now.vector(light.field));
        turned.fields[light.field] = {position.x, position.y, position.z};
    }
    return turned;
}

struct Division {
    double dividend;
    double divisor;
};

/// Of each division, its operands the first time that it ran.
std::map<const Op*, Division> firstOperands(const Ops& divisions, std::size_t pass, Experiment& experiment,
                                            const SceneValues* other) {
    std::map<const Op*, Division> found;
    const auto note = [&](const Op& op, Machine& machine) {
        if (const Mask running = machine.pixelsRunning(); running != 0)
            found.try_emplace(
                &op, Division{machine.numberAt(op.a, firstLane(running)), machine.numberAt(op.b, firstLane(running))});
    };
    const auto lacksSome = [&](const PassRunner&, const Shaded&) { return found.size() < divisions.size(); };
    experiment.watch(pass, probeOf(divisions, note), {.after = lacksSome}, other);
    return found;
}

/// A divisor is the light's w if, as the camera turns, it keeps in proportion to how far behind the light is.
Answer askAboutLight(const Light& light, const Ops& divisions, Experiment& experiment, Flaw& flaw) {
    if (!hasMirrorImageOnScreen(light, experiment.conditions()))
        return Answer::NotHere;
    const SceneValues turned = turnedAside(experiment);
    const double proportion = turned.vector(light.field).z / experiment.conditions().vector(light.field).z;
    const std::map<const Op*, Division> whenTurned = firstOperands(divisions, flaw.pass, experiment, &turned);
    Ops byW;
    for (const auto& [op, operands] : firstOperands(divisions, flaw.pass, experiment, nullptr)) {
        const auto other = whenTurned.find(op);
        if (other == whenTurned.end() || !(std::abs(other->second.divisor / operands.divisor - proportion) < 0.01))
            continue;
        byW.insert(op);
        if (flaw.operands.empty() || byW.size() == 2) // the second is the height, which says most
            flaw.operands = {operands.dividend, operands.divisor};
    }
    if (byW.empty() || std::abs(proportion - 1) < 0.05)
        return Answer::NotHere;
    constexpr float widthOfScreen = 2;
    const Difference difference =
        experiment.changeBy(flaw.pass, changing(byW, [](float place) { return place + widthOfScreen; }));
    flaw.builtin = light.field;
    return placeIfPlain(flaw, difference, experiment);
}

} // namespace

void askAboutLights(const ExaminedPass& examined, std::vector<Question>& questions) {
    for (const Light& light : lights) {
        const auto dividesByIt = [&](const TracedOp& one) {
            return one.op->kind == Opcode::Div && one.b.has(light.ancestor);
        };
        for (const auto& [site, divisions] : opsBySite(examined, dividesByIt))
            questions.push_back(
                {Flaw::MirroredLight, site, examined.pass, std::bind_front(askAboutLight, light, divisions)});
    }
}

} // namespace vpfx::execute
