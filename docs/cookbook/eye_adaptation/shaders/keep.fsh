#version 150
out vec4 result;

void main() {
    discard;
}
