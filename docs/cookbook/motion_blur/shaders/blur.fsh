#version 150
uniform sampler2D InSampler;
in vec2 uv;
out vec4 result;

void main() {
    vec4 ray = vpfx_InverseProjectionMatrix * vec4(uv * 2.0 - 1.0, 1.0, 1.0);
    vec3 direction = mat3(vpfx_InverseViewRotationMatrix) * (ray.xyz / ray.w);
    vec4 before = vpfx_PreviousProjectionMatrix * vec4(mat3(vpfx_PreviousViewRotationMatrix) * direction, 1.0);
    vec2 moved = before.w > 0.001 ? uv - (before.xy / before.w * 0.5 + 0.5) : vec2(0.0);
    moved = clamp(moved / max(vpfx_DeltaTime, 0.001) / 60.0, -0.05, 0.05);
    vec3 colour = vec3(0.0);
    for (int i = -5; i <= 5; i++)
        colour += texture(InSampler, uv + moved * float(i) / 10.0).rgb / 11.0;
    result = vec4(colour, 1.0);
}
