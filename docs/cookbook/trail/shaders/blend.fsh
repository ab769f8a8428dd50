#version 150
uniform sampler2D InSampler;
uniform sampler2D PastSampler;
in vec2 uv;
out vec4 result;

void main() {
    vec3 now = texture(InSampler, uv).rgb;
    vec3 past = texture(PastSampler, uv).rgb;
    past += clamp(now - past, -1.0 / 255.0, 1.0 / 255.0);
    result = vec4(mix(now, past, exp2(-vpfx_DeltaTime / 0.1)), 1.0);
}
