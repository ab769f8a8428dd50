#version 150
#define LEVELS 6 // [3 6 12] Shades of each colour
const float BOOST = 1.1; // [1.0 1.1 1.3] Brightness
//#define GREY // [on off] No colour at all

uniform sampler2D InSampler;
in vec2 uv;
out vec4 result;

void main() {
    vec3 colour = texture(InSampler, uv).rgb;
#ifdef GREY
    colour = vec3(dot(colour, vec3(0.3, 0.6, 0.1)));
#endif
    colour = round(colour * BOOST * float(LEVELS)) / float(LEVELS);
    result = vec4(colour, 1.0);
}
