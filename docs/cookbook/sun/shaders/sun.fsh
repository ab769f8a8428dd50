#version 150
uniform sampler2D InSampler;
in vec2 uv;
out vec4 result;

void main() {
    vec3 colour = texture(InSampler, uv).rgb;
    vec4 clip = vpfx_ProjectionMatrix * vec4(vpfx_SunPosition, 1.0);
    if (clip.w > 0.001) {
        vec2 sun = clip.xy / clip.w * 0.5 + 0.5;
        float away = length((uv - sun) * vpfx_ViewSize / vpfx_ViewSize.y);
        colour += vec3(1.0, 0.7, 0.4) * 0.5 * exp(-40.0 * abs(away - 0.25));
    }
    result = vec4(colour, 1.0);
}
