#version 150
uniform sampler2D BrightSampler;
in vec2 uv;
out vec4 result;

void main() {
    vec3 root = texture(BrightSampler, uv).rgb;
    vec3 stored = root * root;
    vec3 light = stored / max(1.0 - stored, 1.0 / 255.0);
    result = vec4(sqrt(1.0 - exp(-0.6 * light)), 1.0);
}
