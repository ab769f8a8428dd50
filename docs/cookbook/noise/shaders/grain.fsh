#version 150
uniform sampler2D InSampler;
in vec2 uv;
out vec4 result;

float random(uvec3 seed) {
    uint h = seed.x * 747796405u + seed.y * 2891336453u + seed.z * 277803737u;
    h = (h ^ (h >> 16)) * 2246822519u;
    h = (h ^ (h >> 13)) * 3266489917u;
    return float(h >> 8) / 16777216.0;
}

void main() {
    vec3 colour = texture(InSampler, uv).rgb;
    colour += (random(uvec3(gl_FragCoord.xy, vpfx_FrameIndex)) - 0.5) * 0.25;
    result = vec4(colour, 1.0);
}
