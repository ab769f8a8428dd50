#version 150
uniform sampler2D InSampler;
in vec2 uv;
out vec4 result;

void main() {
    vec3 colour = texture(InSampler, uv).rgb;
    vec3 light = colour * colour * 6.0;
    result = vec4(sqrt(light / (1.0 + light)), 1.0);
}
