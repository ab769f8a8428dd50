#version 150
uniform sampler2D InSampler;
uniform sampler2D DepthSampler;
uniform sampler2D ShadowSampler;
in vec2 uv;
out vec4 result;

void main() {
    vec3 colour = texture(InSampler, uv).rgb;
    bool isSky = texture(DepthSampler, uv).r <= 0.0;
    vec3 fromCamera = mat3(vpfx_InverseViewRotationMatrix) * vpfx_ViewPositionFromRaw(DepthSampler, uv);
    vec3 onMap = (vpfx_ShadowViewProjectionMatrix * vec4(fromCamera, 1.0)).xyz;
    bool isLit = onMap.z >= texture(ShadowSampler, onMap.xy * 0.5 + 0.5).r - vpfx_ShadowBias;
    if (!isSky && !isLit && max(abs(onMap.x), abs(onMap.y)) < 1.0)
        colour *= vec3(0.45, 0.5, 0.65);
    result = vec4(colour, 1.0);
}
