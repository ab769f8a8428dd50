#version 150
uniform sampler2D HalfSampler;
in vec2 uv;
out vec4 result;

void main() {
    vec2 texel = vec2(0.0, 1.0) / vec2(textureSize(HalfSampler, 0));
    vec3 colour = texture(HalfSampler, uv).rgb * 0.2;
    for (int i = 1; i <= 4; i++) {
        vec2 offset = texel * float(i);
        colour += (texture(HalfSampler, uv + offset).rgb + texture(HalfSampler, uv - offset).rgb) * 0.04 * float(5 - i);
    }
    result = vec4(colour, 1.0);
}
