#version 150
uniform sampler2D InSampler;
in vec2 uv;
out vec4 result;

void main() {
    vec2 texel = vec2(1.0, 0.0) / vec2(textureSize(InSampler, 0));
    vec3 colour = texture(InSampler, uv).rgb * 0.2;
    for (int i = 1; i <= 4; i++) {
        vec2 offset = texel * 2.0 * float(i);
        colour += (texture(InSampler, uv + offset).rgb + texture(InSampler, uv - offset).rgb) * 0.04 * float(5 - i);
    }
    result = vec4(colour, 1.0);
}
