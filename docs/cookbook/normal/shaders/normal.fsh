#version 150
uniform sampler2D InSampler;
uniform sampler2D DepthSampler;
in vec2 uv;
out vec4 result;

void main() {
    vec3 colour = texture(InSampler, uv).rgb;
    bool isSky = texture(DepthSampler, uv).r <= 0.0;
    vec3 position = vpfx_ViewPositionFromRaw(DepthSampler, uv);
    vec3 across = cross(dFdx(position), dFdy(position));
    vec3 normal = mat3(vpfx_InverseViewRotationMatrix) * (across / max(length(across), 1e-12));
    if (!isSky)
        colour = normal * 0.5 + 0.5;
    result = vec4(colour, 1.0);
}
