#version 150
uniform sampler2D InSampler;
uniform sampler2D LutSampler;
in vec2 uv;
out vec4 result;

void main() {
    vec3 colour = texture(InSampler, uv).rgb;
    vec3 cell = colour * 15.0;
    float slice = min(floor(cell.b), 14.0);
    vec2 at = (vec2(slice * 16.0, 0.0) + cell.rg + 0.5) / vec2(256.0, 16.0);
    colour = mix(texture(LutSampler, at).rgb, texture(LutSampler, at + vec2(1.0 / 16.0, 0.0)).rgb, cell.b - slice);
    result = vec4(colour, 1.0);
}
