#version 150
uniform sampler2D InSampler;
uniform sampler2D LevelSampler;
in vec2 uv;
out vec4 result;

void main() {
    vec3 colour = texture(InSampler, uv).rgb;
    vec2 stored = texelFetch(LevelSampler, ivec2(0), 0).rg;
    colour *= clamp(0.45 / max(stored.r + stored.g / 255.0, 0.01), 0.8, 3.0);
    result = vec4(colour, 1.0);
}
