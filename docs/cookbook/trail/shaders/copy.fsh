#version 150
uniform sampler2D InSampler;
in vec2 uv;
out vec4 result;

void main() {
    result = texture(InSampler, uv);
}
