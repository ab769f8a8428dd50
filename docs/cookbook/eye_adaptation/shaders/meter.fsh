#version 150
uniform sampler2D InSampler;
uniform sampler2D PastSampler;
in vec2 uv;
out vec4 result;

void main() {
    float now = 0.0;
    for (int i = 0; i < 64; i++)
        now += dot(texture(InSampler, (vec2(i % 8, i / 8) + 0.5) / 8.0).rgb, vec3(0.3, 0.6, 0.1)) / 64.0;
    vec2 stored = texelFetch(PastSampler, ivec2(0), 0).rg;
    float past = stored.r + stored.g / 255.0;
    float level = mix(now, past, exp2(-vpfx_DeltaTime / 0.4));
    result = vec4(floor(level * 255.0) / 255.0, fract(level * 255.0), 0.0, 1.0);
}
