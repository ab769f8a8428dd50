#version 150
uniform sampler2D InSampler;
uniform sampler2D DepthSampler;
in vec2 uv;
out vec4 result;

void main() {
    vec3 colour = texture(InSampler, uv).rgb;
    bool isSky = texture(DepthSampler, uv).r <= 0.0;
    vec3 fromCamera = mat3(vpfx_InverseViewRotationMatrix) * vpfx_ViewPositionFromRaw(DepthSampler, uv);
    vec3 world = fromCamera + mod(vpfx_CameraPos, 1024.0);
    vec2 toLine = abs(fract((world.xz + 0.5) / 4.0) - 0.5);
    if (!isSky && max(toLine.x, toLine.y) > 0.48)
        colour = vec3(1.0, 0.2, 0.9);
    result = vec4(colour, 1.0);
}
