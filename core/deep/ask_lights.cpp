// A light that is projected to the screen while it is behind the camera: U115.
#include "core/deep/question.hpp"

#include <cmath>

namespace vpfx::execute {

namespace {

struct Light {
    Ancestor ancestor;
    const char* field;
};
constexpr auto lights = std::to_array<Light>(
    {{Ancestor::Sun, "SunPosition"}, {Ancestor::Moon, "MoonPosition"}, {Ancestor::ShadowLight, "ShadowLightPosition"}});

bool hasMirrorImageOnScreen(const Light& light, const Conditions& now) {
    // By night the sun's mirror image is the moon, which some shaders find that way on purpose.
    if (light.ancestor == Ancestor::Sun && now.number("IsDay") < 0.5)
        return false;
    const Vec3 position = now.vector(light.field);
    const Vec3 onScreen = now.matrix("ProjectionMatrix").apply(position);
    return position.z > 0 && std::abs(onScreen.x) < 1 && std::abs(onScreen.y) < 1;
}

/// The same moment with the camera turned aside. The lights stay in their places, even those that a scene file gave.
Conditions turnedAside(const Rehearsal& rehearsal) {
    constexpr double degrees = 50;
    const Conditions& now = rehearsal.conditions();
    Shot shot = rehearsal.shot;
    shot.layers.push_back({{{"camera.yaw", {now.number("camera.yaw") + degrees}}}, 1e9});
    Conditions turned = conditionsOf(shot, *rehearsal.compiled.plan);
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
std::map<const Op*, Division> firstOperands(const Ops& divisions, std::size_t pass, Rehearsal& rehearsal,
                                            const Conditions* other) {
    std::map<const Op*, Division> found;
    const auto note = [&](const Op& op, Machine& machine) {
        if (const Mask running = machine.pixelsRunning(); running != 0)
            found.try_emplace(
                &op, Division{machine.numberAt(op.a, firstLane(running)), machine.numberAt(op.b, firstLane(running))});
    };
    const auto lacksSome = [&](const PassRunner&, const Shaded&) { return found.size() < divisions.size(); };
    rehearsal.watch(pass, probeOf(divisions, note), {.after = lacksSome}, other);
    return found;
}

/// A divisor is the light's w if, as the camera turns, it keeps in proportion to how far behind the light is.
Answer askAboutLight(const Light& light, const Ops& divisions, Rehearsal& rehearsal, Flaw& flaw) {
    if (!hasMirrorImageOnScreen(light, rehearsal.conditions()))
        return Answer::NotHere;
    const Conditions turned = turnedAside(rehearsal);
    const double proportion = turned.vector(light.field).z / rehearsal.conditions().vector(light.field).z;
    const std::map<const Op*, Division> whenTurned = firstOperands(divisions, flaw.pass, rehearsal, &turned);
    Ops byW;
    for (const auto& [op, operands] : firstOperands(divisions, flaw.pass, rehearsal, nullptr)) {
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
        rehearsal.changeBy(flaw.pass, changing(byW, [](float place) { return place + widthOfScreen; }));
    flaw.builtin = light.field;
    return difference.moved > 0 ? placeFlaw(flaw, difference, rehearsal) : Answer::NotHere;
}

} // namespace

void askAboutLights(const Examined& examined, std::vector<Question>& questions) {
    for (const Light& light : lights) {
        const auto dividesByIt = [&](const TracedOp& one) {
            return one.op->kind == Do::Div && one.b.has(light.ancestor);
        };
        for (const auto& [site, divisions] : opsBySite(examined, dividesByIt))
            questions.push_back(
                {Flaw::MirroredLight, site, examined.pass, std::bind_front(askAboutLight, light, divisions)});
    }
}

} // namespace vpfx::execute
