#version 150
uniform sampler2D InSampler;
uniform sampler2D DepthSampler;
in vec2 uv;
out vec4 result;

void main() {
    vec3 colour = texture(InSampler, uv).rgb;
    bool isSky = texture(DepthSampler, uv).r <= 0.0;
    if (isSky)
        colour = mix(colour, vec3(1.0, 0.45, 0.6), 0.6);
    result = vec4(colour, 1.0);
}
