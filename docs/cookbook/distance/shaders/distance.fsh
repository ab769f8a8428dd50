#version 150
uniform sampler2D InSampler;
uniform sampler2D DepthSampler;
in vec2 uv;
out vec4 result;

void main() {
    vec3 colour = texture(InSampler, uv).rgb;
    float blocks = length(vpfx_ViewPositionFromRaw(DepthSampler, uv));
    colour = mix(colour, fogColor, 1.0 - exp(-blocks / 40.0));
    result = vec4(colour, 1.0);
}
