#version 150
uniform sampler2D InSampler;
uniform sampler2D DepthSampler;
in vec2 uv;
out vec4 result;

void main() {
    vec3 colour = texture(InSampler, uv).rgb;
    vec2 texel = vpfx_InvViewSize * max(floor(vpfx_ViewSize.y / 540.0), 1.0);
    float middle = texture(DepthSampler, uv).r;
    float bend = 0.0;
    for (int axis = 0; axis < 2; axis++) {
        vec2 offset = axis == 0 ? vec2(texel.x, 0.0) : vec2(0.0, texel.y);
        bend += abs(texture(DepthSampler, uv + offset).r + texture(DepthSampler, uv - offset).r - 2.0 * middle);
    }
    colour *= 1.0 - 0.85 * smoothstep(0.02, 0.06, bend / max(middle, 1e-5));
    result = vec4(colour, 1.0);
}
